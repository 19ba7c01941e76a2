package capture

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"io"
	"net/http"
	"net/url"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"pagepair/capture/engine"
	"pagepair/capture/falter"
)

// askedFiles is the answer of page/losses.js.
type askedFiles struct {
	Files []askedFile
	// Scripted is set if the page can have sent something, of which a classic browser would not tell.
	Scripted bool
	// Bytes is the size of the document that is shown, and Letters that of its text.
	Bytes, Letters int
}

type askedFile struct {
	Kind   engine.Kind
	URL    string
	Status int
	Look   string
	// Bytes is -1 if the page is not told.
	Bytes int64
}

// heardAnswer is one of page/answers.js.
type heardAnswer struct {
	Method, URL string
	Status      int
}

const (
	// errorPageLetters is more than a gateway's error page says.
	errorPageLetters = 600
	errorPageBytes   = 1 << 20
	askingPatience   = 5 * time.Second
)

// lookBack tells the watch what became of the requests of a browser that sends no word
// of them, as far as the page and a second GET can say. failure is that of the work in the tab.
func (t *tab) lookBack(ctx context.Context, failure error) error {
	page := engine.Outgoing{ID: "page", Method: http.MethodGet, URL: t.request.URL, Kind: engine.Document, Page: true}
	if failure != nil {
		if t.watch.Sent(page); t.spans > 0 { // the page has run
			t.watch.MayHaveWritten()
		} else if errors.Is(failure, errOnlyFromHere) {
			t.watch.Doubt(page.URL)
		} else {
			t.watch.Ended(page.ID, failure.Error())
		}
		return failure
	}
	return t.within(ctx, "the list of the page's files", func(ctx context.Context) error {
		t.hearAnswers(ctx)
		t.watch.Taking(0, "") // nothing tells when the others were sent
		asked, err := call[askedFiles](ctx, t, engine.Top, "askedFiles", none(nil))
		if err != nil {
			return err
		}
		if asked.Scripted && t.Activity().Failed == "" {
			t.watch.MayHaveWritten()
		}
		transport, err := newSiteTransport(t.request.Site)
		if err != nil {
			return err
		}
		defer transport.CloseIdleConnections()
		client := &http.Client{Transport: transport, Timeout: askingPatience}
		t.lookBackAtPage(ctx, client, page, asked)
		var all errgroup.Group
		all.SetLimit(askedAtATime)
		for _, file := range asked.Files {
			all.Go(func() error {
				if file.Kind == engine.Fetch {
					t.lookBackAtRequest(ctx, client, file)
				} else {
					t.lookBackAtFile(ctx, client, file)
				}
				return nil
			})
		}
		return all.Wait()
	})
}

// hearAnswers tells the watch of the scripts' requests that have ended since it was last called.
func (t *tab) hearAnswers(ctx context.Context) {
	if !t.classic {
		return
	}
	ctx, cancel := context.WithTimeout(ctx, askingPatience)
	defer cancel()
	answers, _ := call[[]heardAnswer](ctx, t, engine.Top, "answers", none(nil)) // a page that has gone has taken them along
	for _, a := range answers {
		id := rand.Text()
		t.watch.MayHaveWritten()
		t.watch.Sent(engine.Outgoing{ID: id, Method: a.Method, URL: a.URL, Kind: engine.Fetch})
		if t.watch.Answered(id, a.Status, nil); a.Status == 0 {
			t.watch.Ended(id, falter.Dropped)
		}
	}
}

func (t *tab) lookBackAtPage(ctx context.Context, client *http.Client, page engine.Outgoing, asked askedFiles) {
	t.watch.Sent(page)
	status, header := t.Activity().Status, http.Header{"X-Robots-Tag": {t.answer.Robots}}
	if status == 0 {
		// The status is that of a second GET, which may have fared better than the one that is shown.
		if status = t.answer.Status; asked.Letters < errorPageLetters && t.answer.Source != "" && asked.Bytes != len(t.answer.Source) {
			t.watch.Doubt(page.URL)
		}
	}
	// Only these come with a Retry-After or a bot check's header.
	telling := []int{http.StatusAccepted, http.StatusForbidden, http.StatusMethodNotAllowed, http.StatusTooManyRequests, http.StatusServiceUnavailable}
	if slices.Contains(telling, status) && status != t.request.Status && t.watch.MayAsk(page.ID) {
		if again, err := askForHead(ctx, client, page.URL); err == nil && again.status == status {
			header = again.header
		}
	}
	t.watch.Answered(page.ID, status, header)
}

func (t *tab) lookBackAtFile(ctx context.Context, client *http.Client, file askedFile) {
	id := file.URL
	t.watch.Sent(engine.Outgoing{ID: id, Method: http.MethodGet, URL: file.URL, Kind: file.Kind})
	if file.Look == "" || !t.watch.MayAsk(id) {
		t.watch.Answered(id, file.Status, nil)
		return
	}
	switch again, err := askForHead(ctx, client, file.URL); {
	case err != nil && file.Look == "hidden": // the browser may reach what we cannot
	case err != nil:
		t.watch.Ended(id, cmp.Or(errors.Unwrap(err), err).Error()) // without the address
	case again.status != http.StatusOK || again.bytes == 0 || file.Look == "hidden":
		t.watch.Answered(id, again.status, again.header)
	case file.Look == "lost":
		t.watch.Ended(id, falter.Dropped)
	default:
		t.watch.Doubt(file.URL)
	}
}

// lookBackAtRequest is for a script's request of which only the address and the answer's size are known. A second
// GET lacks its method and headers, and so counts only if the server falters with an answer like the first.
func (t *tab) lookBackAtRequest(ctx context.Context, client *http.Client, file askedFile) {
	id, status := file.URL, file.Status
	t.watch.Sent(engine.Outgoing{ID: id, Method: http.MethodGet, URL: file.URL, Kind: file.Kind})
	if u, err := url.Parse(file.URL); err == nil && status == 0 && t.request.Site.Neighbours(u) && t.watch.MayAsk(id) {
		if again, err := askForHead(ctx, client, file.URL); err == nil && again.faltersLike(file.Bytes) {
			status = again.status
		}
	}
	t.watch.Answered(id, status, nil)
}

// head is the start of an answer.
type head struct {
	status int
	header http.Header
	// bytes is the size of an error's body, up to errorPageBytes. Of any other, only the first is read.
	bytes int64
}

// faltersLike takes the size of an earlier answer, or -1. An error page may hold a time or an id, so a tenth is no difference.
func (h head) faltersLike(bytes int64) bool {
	if bytes < 0 { // our own asking may be what is too much
		return falter.Falters(h.status) && h.status != http.StatusTooManyRequests
	}
	return falter.Falters(h.status) && max(h.bytes-bytes, bytes-h.bytes) <= bytes/10
}

func askForHead(ctx context.Context, client *http.Client, address string) (head, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return head{}, err
	}
	response, err := client.Do(request)
	if err != nil {
		return head{}, err
	}
	defer response.Body.Close()
	most := int64(1)
	if response.StatusCode >= http.StatusBadRequest {
		most = errorPageBytes
	}
	n, _ := io.CopyN(io.Discard, response.Body, most) // a body that fails counts as what came of it
	return head{response.StatusCode, response.Header, n}, nil
}
