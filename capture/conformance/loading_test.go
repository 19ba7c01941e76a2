package conformance

import (
	"io"
	"net/http"
	"testing"
)

func TestAPageThatIsCutShortIsAnError(t *testing.T) {
	t.Parallel()
	inEachEngine(t, func(t *testing.T, s *subject) {
		t.Parallel()
		s.watches(t)
		running := make(chan struct{}, 1)
		site := serve(t, routes{
			"/running": func(http.ResponseWriter, *http.Request) { running <- struct{}{} },
			"/{$}": func(w http.ResponseWriter, r *http.Request) {
				w.Header().Set("Content-Type", "text/html; charset=utf-8")
				w.Header().Set("Content-Length", "100000")
				_, _ = io.WriteString(w, head+green+script(`fetch('/running')`))
				_ = http.NewResponseController(w).Flush()
				select {
				case <-running:
				case <-r.Context().Done():
				}
			},
		})
		_, err := s.Capture(t.Context(), request(site+"/"))
		wantError(t, err, "dropped the connection")
	})
}

func TestAPictureOrAVideoIsAPage(t *testing.T) {
	cases(t, map[string]string{"picture": "moving.gif", "video": "moving.webm"}, func(t *testing.T, s *subject, name string) {
		s.watches(t)
		if c := s.shoot(t, request(serve(t, nil)+"/_/"+name)); c.Status != http.StatusOK {
			t.Errorf("got HTTP %d", c.Status)
		}
	})
}

func TestANavigationThatBringsNoPageLeavesThisOne(t *testing.T) {
	cases(t, map[string]http.HandlerFunc{
		"no content": status(http.StatusNoContent, ""),
		"download": func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Disposition", "attachment; filename=tickets.bin")
			_, _ = io.WriteString(w, "tickets")
		},
	}, func(t *testing.T, s *subject, next http.HandlerFunc) {
		s.watches(t)
		c := s.shoot(t, request(serve(t, routes{"/{$}": html(green + script(`setTimeout(()=>location='/next',500)`)), "/next": next})+"/"))
		if wantGreen(t, c); c.Status != http.StatusOK {
			t.Errorf("got HTTP %d", c.Status)
		}
	})
}
