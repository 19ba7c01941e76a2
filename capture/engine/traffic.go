package engine

import (
	"context"
	"net/http"
)

// Traffic hears of a tab's requests, and says when they may go out. An engine tells it each
// event in the order of arrival. Only Turn and Again wait, and all may be called concurrently.
type Traffic interface {
	// Sent notes a request, or the next hop of one.
	Sent(Outgoing)
	// Answered notes a response's head. It may be told twice, or before Sent.
	Answered(id string, status int, header http.Header)
	// Ended notes a request's end, with the browser's own words if it failed.
	Ended(id, failure string)
	// SocketOpened notes a WebSocket, whose messages are not told.
	SocketOpened()
	// Crashed forgets the requests of a tab that has died, and reports whether its work may be done again in another.
	Crashed() (mayRepeat bool)

	// Paced reports whether some server has pushed back, so that requests must wait for their Turn.
	Paced() bool
	Turn(ctx context.Context, request Outgoing)
	// Again is for an engine that can repeat a request before the page learns of its
	// failure. It returns true once that is due, and false at once if it is not to be.
	Again(ctx context.Context, request Outgoing, failure string) bool
	// Wary reports whether a failure is likely, or likely to be past mending by loading the page again.
	Wary() bool
	// Held are the requests that wait for their Turn or are being repeated.
	Held() []Load
}

// Outgoing is a request as Traffic needs it.
type Outgoing struct {
	ID, Method, URL string
	// Kind is empty for what does not show, such as a beacon or the tab's icon.
	Kind Kind
	// Page is set if the answer would replace the tab's page.
	Page bool
}

// Fetch is the kind of a script's own request. It is no Load unless Traffic holds it.
const Fetch Kind = "request"

// Unwatched is the Traffic of a tab whose requests are neither paced nor repeated.
type Unwatched struct{}

func (Unwatched) Sent(Outgoing)                                {}
func (Unwatched) Answered(string, int, http.Header)            {}
func (Unwatched) Ended(string, string)                         {}
func (Unwatched) SocketOpened()                                {}
func (Unwatched) Crashed() bool                                { return true }
func (Unwatched) Paced() bool                                  { return false }
func (Unwatched) Turn(context.Context, Outgoing)               {}
func (Unwatched) Again(context.Context, Outgoing, string) bool { return false }
func (Unwatched) Wary() bool                                   { return false }
func (Unwatched) Held() []Load                                 { return nil }
