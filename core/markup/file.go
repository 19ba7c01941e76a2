package markup

import (
	"fmt"
	"os"
	"strings"

	"pagepair/core/atomicfile"
)

// ReadFile reads a saved response, whose type its name or content gives.
func ReadFile(path string) (Response, error) {
	file, err := os.Open(path)
	var body []byte
	if err == nil {
		defer file.Close()
		var info os.FileInfo
		if info, err = file.Stat(); err == nil {
			body, err = Read(file, info.Size())
		}
	}
	if err != nil {
		return Response{}, fmt.Errorf("%s: %w", path, atomicfile.Cause(err))
	}
	return Decode(body, TypeOf(path)), nil
}

// Captured is a response that is text in UTF-8 already, as a browser or a run folder gives it.
func Captured(source []byte, mediaType string) Response {
	return Response{Source: strings.ReplaceAll(string(source), "\r\n", "\n"), Type: mediaType}
}
