package picture

import (
	"bytes"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"testing"
)

// BenchmarkDecodePNG holds the fast decoder beside image/png, on the manual's
// pictures or on the screenshots in the folder that PAGEPAIR_BENCH_PNGS names.
func BenchmarkDecodePNG(b *testing.B) {
	var files [][]byte
	pixels := 0
	folder, named := os.LookupEnv("PAGEPAIR_BENCH_PNGS")
	if !named {
		folder = "../../docs"
	}
	paths, _ := filepath.Glob(filepath.Join(folder, "*.png"))
	for _, path := range paths {
		data, err := Read(path)
		if _, plain := parsePlainPNG(data); err == nil && !plain {
			var img *image.NRGBA
			var again bytes.Buffer
			if img, err = Decode(data); err == nil {
				err = png.Encode(&again, img)
			}
			data = again.Bytes()
		}
		if err != nil {
			b.Fatal(err)
		}
		p, _ := parsePlainPNG(data)
		files, pixels = append(files, data), pixels+p.width*p.height
	}
	if len(files) == 0 {
		b.Fatal("no PNG is in", folder)
	}
	var room []byte // reused, since fresh memory costs both decoders the same
	reuse := reserver(func(size int) ([]byte, *os.File) {
		if size > len(room) {
			room = make([]byte, size)
		}
		return room[:size], nil
	})
	for name, decode := range map[string]func([]byte) (*image.NRGBA, error){"fast": reuse.decodePNG, "standard": decodeAnyPNG} {
		b.Run(name, func(b *testing.B) {
			b.SetBytes(int64(4 * pixels))
			for b.Loop() {
				for _, file := range files {
					if _, err := decode(file); err != nil {
						b.Fatal(err)
					}
				}
			}
		})
	}
}
