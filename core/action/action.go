// Package action tells a page, which may be looked at, from an action, which may
// change something on the server. It is the one rule for the crawl, exploring and
// replay, and does no I/O.
package action

import (
	"fmt"
	"net/http"

	"pagepair/core/browser"
)

// Kind is what a request is taken for. A later kind outweighs an earlier one.
type Kind int

// The kinds.
const (
	Page Kind = iota
	// Doubtful has a sign that pages have too. Only a sign-in makes it count.
	Doubtful
	Certain
	// SignOut would end the sign-in that all pages share.
	SignOut
)

// Sign is a kind with its reason, such as "its address says “delete”".
type Sign struct {
	Kind Kind
	Why  string
}

// Or is the weightier of two signs, or the first of two equal ones.
func (s Sign) Or(other Sign) Sign {
	if other.Kind > s.Kind {
		return other
	}
	return s
}

// Request is what is known of a request before it is sent.
type Request struct {
	// Method is GET if it is empty.
	Method string
	// Name is the path below the site's address, with its query and route.
	Name string
	// Link leads to it, and is zero if nothing is known to.
	Link browser.Link
	// SignedIn is set if the request would carry credentials.
	SignedIn bool
}

// Of says what a request is taken for.
func Of(r Request) Sign {
	a := readAddress(r.Name)
	if a.signsOut() || labelSignsOut(r.Link.Words) {
		return Sign{SignOut, "it signs out"}
	}
	if r.Method != "" && r.Method != http.MethodGet && r.Method != http.MethodHead {
		return Sign{Certain, fmt.Sprintf("a %s may change data", r.Method)}
	}
	var sign Sign
	doubts := 0
	for _, s := range []Sign{a.verbSign(), a.tokenSign(), handlerSign(r.Link), wordSign(r.Link.Words, a), lookSign(r.Link, a)} {
		if sign = sign.Or(s); s.Kind == Doubtful {
			doubts++
		}
	}
	switch {
	case sign.Kind != Doubtful:
	case doubts > 1 && a.hasID():
		sign.Kind = Certain
	// Some administrations ask for no sign-in, and a guest's request then works too.
	case !r.SignedIn && !a.under(adminFolders):
		return Sign{}
	}
	return sign
}

// Commanded is Of for an address that no link offers, such as a redirect's or a picture's.
// Those carry tokens for many reasons, so only a command in it counts.
func Commanded(name string) Sign {
	a := readAddress(name)
	if a.signsOut() {
		return Of(Request{Name: name})
	}
	if sign := a.verbSign(); sign.Kind == Certain {
		return sign
	}
	return Sign{}
}

// Allowed reports whether a request with this sign may go to a side. writes says
// whether the project lets that side be written to, and listed whether it lists the address.
func (s Sign) Allowed(writes, listed bool) bool {
	return s.Kind == Page || listed || writes && s.Kind != SignOut
}
