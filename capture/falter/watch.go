package falter

import (
	"cmp"
	"context"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"sync"
	"time"

	"pagepair/capture/engine"
	"pagepair/core/browser"
)

// Watch is the engine.Traffic of one load of a page.
type Watch struct {
	*page

	mu        sync.Mutex
	exchanges map[string]*exchange // by request
	sent      []*exchange
	// hosts holds whether each third party has answered.
	hosts map[string]bool
	// clicked is what a step has clicked last.
	clicked []browser.Link
	step    step
	// wroteIn is the number of the latest step that has sent the site a write, and complaints are its answers to those.
	wroteIn    int
	complaints []browser.Failure
	// wrote is set once a write has gone out. Using a page that has a socket may be one too.
	wrote, wroteToSite, touched, socket bool
	reloadAt                            time.Time
	ended                               bool
}

// exchange is a request with the latest word on it.
type exchange struct {
	engine.Outgoing
	place
	step step
	// asked is the address before any redirect.
	asked, media, failure string
	write, blocked        bool
	status                int
	bot, robots           string
	fault                 fault
	// noted is set once the servers know of this try's outcome.
	noted bool
	// failures counts its tries within this load. It is spent once it gets no more.
	failures int
	deadline time.Time
	spent    bool
	// held is set while it waits for its turn or is being repeated, and hasTurn if it need not wait again.
	held, hasTurn bool
}

// Idle is the watch of a tab that tells it of no request, and so repeats none.
func Idle(request browser.Request) *Watch {
	return newWatch(new(Servers).pageOf(request))
}

func newWatch(p *page) *Watch {
	return &Watch{page: p, exchanges: map[string]*exchange{}, hosts: map[string]bool{}}
}

// exchange needs the lock.
func (w *Watch) exchange(id string) *exchange {
	if w.exchanges[id] == nil {
		w.exchanges[id] = &exchange{}
	}
	return w.exchanges[id]
}

// Sent implements engine.Traffic.
func (w *Watch) Sent(request engine.Outgoing) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.send(request)
}

func (w *Watch) send(request engine.Outgoing) *exchange {
	x := w.exchange(request.ID)
	u, err := url.Parse(request.URL)
	if request.URL, _, _ = strings.Cut(request.URL, "#"); err != nil || !strings.HasPrefix(u.Scheme, "http") || x.URL == request.URL && x.Method == request.Method {
		return x
	}
	if x.URL == "" {
		w.sent, x.asked, x.step = append(w.sent, x), request.URL, w.step
	} else { // the next hop of a redirect
		*x = exchange{held: x.held, asked: x.asked, step: x.step}
	}
	x.Outgoing, x.place, x.blocked = request, placeOf(request.URL), w.request.Block.Cover(request.URL)
	x.write = !reads(x.Method) || w.request.Acts != nil && w.request.Acts(browser.Outgoing{
		Method: x.Method, URL: x.URL, Page: x.Page, Asset: !x.Page && x.Kind != engine.Fetch, Used: w.clicked,
	})
	if x.write && !x.blocked {
		w.wrote, w.wroteToSite = true, w.wroteToSite || w.request.Site.Neighbours(u)
		if w.request.Site.Neighbours(u) {
			w.noteStepsWrite(u.RequestURI())
		}
	}
	if _, known := w.hosts[x.host]; !known && !x.Page && w.request.Site.ThirdParty(u) {
		w.hosts[x.host] = false
	}
	return x
}

// Answered implements engine.Traffic.
func (w *Watch) Answered(id string, status int, header http.Header) {
	w.mu.Lock()
	defer w.mu.Unlock()
	// A redirect is no outcome, and may be the one by which an engine repeats a request.
	if status/100 == 3 && status != http.StatusNotModified || status == 0 || w.ended {
		return
	}
	x := w.exchange(id)
	x.status, x.fault, x.bot = status, faultOfAnswer(status, header), botHeader(header)
	x.robots = cmp.Or(strings.Join(header.Values("X-Robots-Tag"), ","), x.robots)
	x.media = cmp.Or(mediaOf(header), x.media)
	if x.Page && (x.bot != "" || status == w.request.Status) {
		x.fault = fault{}
	}
	x.held = x.held && !x.fault.none()
	w.learn(x)
}

// Ended implements engine.Traffic.
func (w *Watch) Ended(id, failure string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if x := w.exchanges[id]; x != nil && !w.ended {
		x.held, x.failure = false, failure
		w.fail(x, failure)
	}
}

// fail keeps an error status, after which browsers give up in words of their own.
func (w *Watch) fail(x *exchange, failure string) {
	if f := faultOfFailure(failure); !f.none() && x.status < http.StatusBadRequest {
		x.fault = f
	}
	w.learn(x)
}

func (w *Watch) learn(x *exchange) {
	if x.noted || x.blocked || x.URL == "" || x.status == 0 && x.fault.none() {
		return
	}
	x.noted = true
	if _, third := w.hosts[x.host]; third && x.fault.none() {
		w.hosts[x.host] = true
	}
	w.servers.note(x.place, x.fault, w.request.Timeout)
}

// SocketOpened implements engine.Traffic.
func (w *Watch) SocketOpened() {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.socket = true
}

// Crashed implements engine.Traffic. What a step or an action's own address has written must not be written again.
func (w *Watch) Crashed() (mayRepeat bool) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.wroteIn > 0 || w.touched && w.socket || slices.ContainsFunc(w.sent, func(x *exchange) bool { return x.Page && x.write }) {
		return false
	}
	w.exchanges, w.hosts, w.sent = map[string]*exchange{}, map[string]bool{}, nil
	w.step, w.clicked, w.touched = step{}, nil, false
	return true
}

// Touched notes that a step presses a key, or clicks something.
func (w *Watch) Touched(clicked ...browser.Link) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.touched, w.clicked = true, clicked
}

// Paced implements engine.Traffic.
func (w *Watch) Paced() bool { return w.servers.paced() }

// Wary implements engine.Traffic.
func (w *Watch) Wary() bool { return len(w.request.Steps) > 0 || w.servers.writing.Load() || w.Paced() }

// Turn implements engine.Traffic.
func (w *Watch) Turn(ctx context.Context, request engine.Outgoing) {
	w.mu.Lock()
	defer w.mu.Unlock()
	x := w.send(request)
	if x.hasTurn {
		x.hasTurn = false
		return
	}
	if start, _ := w.servers.book(x.host, w.request.Timeout); time.Until(start) > 0 {
		w.hold(ctx, x, start)
		x.held = false
	}
}

// hold needs the lock, and lets go of it while it waits.
func (w *Watch) hold(ctx context.Context, x *exchange, until time.Time) bool {
	x.held = true
	w.mu.Unlock()
	defer w.mu.Lock()
	return SleepUntil(ctx, until) == nil
}

// Again implements engine.Traffic. What would take much of this load's time is left to the next, which has its own.
func (w *Watch) Again(ctx context.Context, request engine.Outgoing, failure string) bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	x := w.send(request)
	w.fail(x, failure)
	mayReload := !w.wrote && !w.touched
	if x.held = false; !x.counts() || x.write || x.Page && mayReload {
		return false
	}
	if x.failures++; x.failures == 1 {
		x.deadline = time.Now().Add(w.request.Timeout / 2)
	}
	due, ok := w.servers.due(x.place, x.fault, x.failures, later(w.deadline, x.deadline))
	if x.spent = !ok; x.spent {
		w.servers.giveUp(x.place)
	}
	if x.spent || due.After(x.deadline) || !w.hold(ctx, x, due) {
		return false
	}
	queue := w.request.Timeout
	if mayReload {
		queue /= 8
	}
	start, ok := w.servers.book(x.host, queue)
	if x.held = ok && w.hold(ctx, x, start); x.held {
		x.status, x.noted, x.hasTurn = 0, false, true // its fault stands until a better answer comes
	}
	return x.held
}

// Held implements engine.Traffic.
func (w *Watch) Held() (loads []engine.Load) {
	w.mu.Lock()
	defer w.mu.Unlock()
	for _, x := range w.sent {
		if x.held && x.Kind != "" && !x.Page {
			loads = append(loads, engine.Load{Kind: x.Kind, URL: x.URL, Started: time.Now()})
		}
	}
	return loads
}

// counts reports whether it has failed, and the page may look different for that.
func (x *exchange) counts() bool { return !x.fault.none() && x.Kind != "" && !x.blocked }

// shown is the latest request for the tab's page, or nil. It needs the lock.
func (w *Watch) shown() *exchange {
	for _, x := range slices.Backward(w.sent) {
		if x.Page && (x.status != 0 || x.counts()) {
			return x
		}
	}
	return nil
}

// faulty is the page if it has failed, and otherwise what it asked for in vain. It needs the lock.
func (w *Watch) faulty() (all []*exchange) {
	if page := w.shown(); page != nil && page.counts() {
		return []*exchange{page}
	}
	came := map[[2]string]bool{} // a page may ask again by itself
	for _, x := range slices.Backward(w.sent) {
		if key := [2]string{x.Method, x.URL}; x.counts() && !x.Page && !came[key] {
			all = append(all, x)
		} else if x.status != 0 {
			came[key] = true
		}
	}
	return all
}

// LedToBlocked reports whether the page itself was sent on to a blocked address.
func (w *Watch) LedToBlocked() bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.shown() == nil && slices.ContainsFunc(w.sent, func(x *exchange) bool { return x.Page && x.blocked })
}

// Traffic is the outcome of this load. A failure of the page itself is not among its losses.
func (w *Watch) Traffic() (t browser.Traffic) {
	w.mu.Lock()
	defer w.mu.Unlock()
	for _, x := range w.faulty() {
		loss := browser.Loss{Kind: string(x.Kind), URL: x.file, Status: x.fault.status, Unreachable: x.fault.unreachable}
		if x.write {
			loss.Write = x.Method
		}
		if !x.Page && !slices.Contains(t.Lost, loss) {
			t.Lost = append(t.Lost, loss)
		}
	}
	slices.SortStableFunc(t.Lost, func(a, b browser.Loss) int { return cmp.Compare(a.URL, b.URL) })
	t.Hosts, t.Wrote, t.Failures = slices.Sorted(maps.Keys(w.hosts)), w.wroteToSite, w.failed()
	t.Reached = slices.DeleteFunc(slices.Clone(t.Hosts), func(host string) bool { return !w.hosts[host] })
	if page := w.shown(); page != nil {
		t.BotHeader = page.bot
	}
	return t
}
