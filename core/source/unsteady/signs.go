package unsteady

import (
	"bytes"
	"context"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"sync"

	"golang.org/x/net/html"

	"pagepair/core/action"
	"pagepair/core/dom"
	"pagepair/core/lazy"
	"pagepair/core/markup"
	"pagepair/core/result"
	"pagepair/core/secret"
)

// A sign says that a side may come out otherwise. Both sides get one clock and one Math.random,
// so what changes by itself comes from a server: in the page's HTML, or in what that loads.
type sign int

const (
	none sign = iota
	askedFor
	otherWords  // the HTML came again with another text
	otherMarkup // it differed only in tags or scripts, or only a browser gets it
	fetched     // a change shows what the HTML does not settle
	variedBefore
)

// askings is how often a file is asked for without the browser, which costs next to nothing beside a capture.
const askings = 3

// signOn is the first sign on a side that is still followed.
func (w *Watch) signOn(ctx context.Context, key string, s side, changes []result.Change) sign {
	written := sync.OnceValue(func() string { return textOf(markup.Captured(s.first.Capture.HTML, "").Source) })
	inSource, busy := w.askAgain(ctx, s, written)
	switch {
	case busy:
		return none
	case inSource != none && w.follows(inSource):
		return inSource
	case w.follows(variedBefore) && slices.ContainsFunc(changes, func(c result.Change) bool { return w.variedBefore(key, c) }):
		return variedBefore
	case w.follows(fetched) && slices.ContainsFunc(changes, func(c result.Change) bool { return w.fetched(ctx, s, c, written) }):
		return fetched
	}
	return none
}

// variedBefore reports whether the last run saw the change's element change by itself, or show another change.
func (w *Watch) variedBefore(key string, c result.Change) bool {
	before := slices.DeleteFunc(slices.Clone(w.last[key]), func(old result.Change) bool { return !Possible(old) || elementOf(old) != elementOf(c) })
	return len(before) > 0 && !slices.ContainsFunc(before, func(old result.Change) bool { return old.ID == c.ID && !old.Unsteady })
}

var comment = lazy.Compile(`(?s)<!--.*?-->`)

// askAgain holds the page's HTML against what the browser got. It passes over comments and
// tokens, which many servers write anew each time. busy is set if the server should be left alone.
func (w *Watch) askAgain(ctx context.Context, s side, written func() string) (found sign, busy bool) {
	captured := markup.Captured(s.first.Capture.HTML, "").Source
	for range askings {
		got := w.get(ctx, s, s.first.Capture.Arrived)
		if got.status != s.first.Capture.Status {
			return otherMarkup, got.status == http.StatusTooManyRequests || got.status >= http.StatusInternalServerError
		}
		fresh := markup.Decode(got.body, got.contentType).Source
		if fresh == captured {
			continue
		}
		if fresh = w.env.Secrets.With(secret.InHTML(fresh)...).Text(fresh); textOf(fresh) != written() {
			return otherWords, false
		} else if comment.ReplaceAllString(fresh, "") != comment.ReplaceAllString(captured, "") {
			found = otherMarkup
		}
	}
	return found, false
}

// fetched reports whether the side shows something in the change that its HTML does not
// settle. A changed style is taken for an edit. written gives the text of the HTML.
func (w *Watch) fetched(ctx context.Context, s side, c result.Change, written func() string) bool {
	elements, area := s.first.Capture.Screens[0].Elements, [...]result.Box{c.Production, c.Staging}[s.n]
	restyled := c.Kind == result.Changed && c.Cause != nil && len(c.Cause.Properties) > 0 && !slices.ContainsFunc(c.Cause.Properties, func(p result.Property) bool {
		return slices.Contains([]string{"text", "src", "background-image", "display", "visibility"}, p.Name)
	})
	if restyled || elements == nil {
		return false
	}
	box := dom.BoxOf(area.Rect(), s.first.Capture.Scale)
	meets := func(b dom.Box) bool { return b[0] < box[2] && box[0] < b[2] && b[1] < box[3] && box[1] < b[3] }
	return slices.ContainsFunc(elements.Elements, func(e dom.Element) bool {
		switch {
		case !meets(e.Box) || strings.HasPrefix(e.Tag, "::"):
			return false
		case slices.Contains([]string{"iframe", "canvas", "video", "embed", "object"}, e.Tag):
			return true
		case e.Tag == "img":
			return w.pictureVaries(ctx, s, e)
		}
		return meets(e.TextBox) && slices.ContainsFunc(strings.Fields(e.Text), func(word string) bool { return !strings.Contains(written(), word) })
	})
}

// textOf is a page's text, without its scripts and styles.
func textOf(source string) string {
	var text strings.Builder
	tokens := html.NewTokenizer(strings.NewReader(source))
	for kind := tokens.Next(); kind != html.ErrorToken; kind = tokens.Next() {
		if kind == html.TextToken {
			text.Write(tokens.Text())
		} else if name, _ := tokens.TagName(); kind == html.StartTagToken && (string(name) == "script" || string(name) == "style") {
			tokens.Next()
		}
	}
	return text.String()
}

// pictureVaries is also true of a picture that a script chose, or that another site serves.
func (w *Watch) pictureVaries(ctx context.Context, s side, img dom.Element) bool {
	i := slices.IndexFunc(img.Attributes, func(a [2]string) bool { return a[0] == "src" })
	page, err := url.Parse(s.first.Capture.Arrived)
	if i < 0 || err != nil {
		return false
	}
	src := img.Attributes[i][1]
	if strings.HasPrefix(src, "data:") {
		return !bytes.Contains(s.first.Capture.HTML, []byte("data:image/"))
	}
	address, err := page.Parse(src)
	if err != nil || !strings.Contains(html.UnescapeString(string(s.first.Capture.HTML)), src) {
		return true
	}
	varies, _ := w.pictures.LoadOrStore(address.String(), sync.OnceValue(func() bool {
		first := w.get(ctx, s, address.String())
		if first.status != http.StatusOK {
			return first.status < http.StatusBadRequest
		}
		for range askings {
			if !bytes.Equal(first.body, w.get(ctx, s, address.String()).body) {
				return true
			}
		}
		return false
	}))
	return varies.(func() bool)()
}

// An answer is zero if none was asked for, or none came.
type answer struct {
	status      int
	contentType string
	body        []byte
}

// get asks the side for a file that the browser has loaded. It follows no redirect, which could lead to an action.
func (w *Watch) get(ctx context.Context, s side, address string) answer {
	name, onSite := w.v.NameOn(s.site, address)
	if !onSite || strings.Contains(name, secret.Hidden) || action.Commanded(name).Kind != action.Page {
		return answer{}
	}
	client, err := s.view.Browser.Client(s.site.As(s.view.Page.Role).Now())
	if err != nil {
		return answer{}
	}
	defer client.CloseIdleConnections()
	client.Timeout, client.CheckRedirect = w.env.App.Timeout, func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return answer{}
	}
	request.Header.Set("Accept-Language", w.env.App.Locale)
	response, err := client.Do(request)
	if err != nil {
		return answer{}
	}
	defer response.Body.Close()
	body, err := markup.Read(response.Body, response.ContentLength)
	if err != nil {
		return answer{}
	}
	return answer{response.StatusCode, response.Header.Get("Content-Type"), body}
}
