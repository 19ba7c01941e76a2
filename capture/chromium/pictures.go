package chromium

import (
	"bytes"
	"encoding/base64"
	"strconv"
	"sync"
)

// A shelf holds screenshots while rod reads their messages. It would scan each one's megabytes five times.
type shelf struct {
	mu   sync.Mutex
	last int
	held map[string][]byte
}

// put returns the message with a ticket in place of its picture, if it is an answer that has one.
func (s *shelf) put(message []byte) []byte {
	const opening, small = `,"result":{"data":"`, 4096
	at := bytes.Index(message[:min(len(message), 64)], []byte(opening)) + len(opening)
	if len(message) < small || at < len(opening) || !bytes.HasPrefix(message, []byte(`{"id":`)) {
		return message
	}
	text, _, _ := bytes.Cut(message[at:], []byte(`"`))
	picture, err := base64.StdEncoding.AppendDecode(nil, text)
	if err != nil {
		return message
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.last++
	ticket := strconv.Itoa(s.last)
	s.held[ticket] = picture
	delete(s.held, strconv.Itoa(s.last-64)) // its caller has long given up
	return append(base64.StdEncoding.AppendEncode(message[:at:at], []byte(ticket)), message[at+len(text):]...)
}

// take gives the picture of a ticket, or data itself if it is none.
func (s *shelf) take(data []byte) []byte {
	s.mu.Lock()
	defer s.mu.Unlock()
	if picture, ok := s.held[string(data)]; ok {
		delete(s.held, string(data))
		return picture
	}
	return data
}
