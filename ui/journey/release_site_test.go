package journey

import (
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os"
	"regexp"
	"strconv"
	"testing"
)

// deskOfBoxes holds a copy of the sites that release 1 was run on, and of what it stored.
func deskOfBoxes(t *testing.T) desk {
	d := newDesk(t)
	d.must(os.CopyFS(d.dir, os.DirFS("testdata/release-1/boxes")))
	return d
}

// statusComment is how a stored page names its status, and where it redirects.
var statusComment = regexp.MustCompile(`^<!-- (\d+) ?(\S*) -->`)

// serveFolder returns the address of a site whose pages are the files of a folder.
func (d desk) serveFolder(name string) string {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		page, err := fs.ReadFile(os.DirFS(d.dir), name+r.URL.Path)
		if err != nil {
			http.NotFound(w, r)
			return
		}
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
		if said := statusComment.FindSubmatch(page); said != nil {
			if len(said[2]) > 0 {
				w.Header().Set("Location", string(said[2]))
			}
			status, _ := strconv.Atoi(string(said[1])) // it is digits
			w.WriteHeader(status)
		}
		_, _ = w.Write(page) // the browser may have left
	}))
	d.Cleanup(server.Close)
	return server.URL
}
