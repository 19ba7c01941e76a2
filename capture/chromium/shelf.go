package chromium

import (
	"bytes"
	"slices"
	"strconv"
	"sync"
)

// A shelf holds large answers, such as screenshots, while rod reads their messages. It would scan each one's megabytes four times.
type shelf struct {
	mu   sync.Mutex
	last int
	held map[string][]byte
}

// put returns the message with a ticket in place of its result, if it is a tab's large answer.
func (s *shelf) put(message []byte) []byte {
	const opening, closing, small = `,"result":`, `,"sessionId":"`, 4096
	if len(message) < small || !bytes.HasPrefix(message, []byte(`{"id":`)) {
		return message
	}
	afterID := bytes.TrimLeft(message[len(`{"id":`):], "0123456789")
	from, to := len(message)-len(afterID)+len(opening), bytes.LastIndex(message, []byte(closing))
	// A session's id is the last field, and no field of the result.
	if !bytes.HasPrefix(afterID, []byte(opening+"{")) || to < from || string(bytes.TrimLeft(message[to+len(closing):], "0123456789ABCDEF")) != `"}` {
		return message
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.last++
	ticket := strconv.Itoa(s.last)
	s.held[ticket] = message[from:to]
	delete(s.held, strconv.Itoa(s.last-256)) // its caller has long given up
	return slices.Concat(message[:from], []byte(ticket), message[to:])
}

// take gives the result of a ticket, or result itself if it is none.
func (s *shelf) take(result []byte) []byte {
	s.mu.Lock()
	defer s.mu.Unlock()
	if held, ok := s.held[string(result)]; ok {
		delete(s.held, string(result))
		return held
	}
	return result
}
