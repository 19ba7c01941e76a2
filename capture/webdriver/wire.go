package webdriver

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"sync"

	"github.com/coder/websocket"

	"pagepair/capture/engine"
)

// refusal is an error as both protocols send it.
type refusal struct {
	Code    string `json:"error"`
	Message string `json:"message"`
}

func (r *refusal) Error() string {
	first, _, _ := strings.Cut(strings.TrimSpace(r.Message), "\n")
	if first == "" {
		return r.Code
	}
	return first
}

// refused reports whether an error is a refusal that mentions one of the signs, which are in lower case.
func refused(err error, signs ...string) bool {
	var r *refusal
	if !errors.As(err, &r) {
		return false
	}
	text := strings.ToLower(r.Code + " " + r.Error())
	for _, sign := range signs {
		if strings.Contains(text, sign) {
			return true
		}
	}
	return false
}

// optional drops the error of a browser that lacks a command.
func optional(err error) error {
	if refused(err, "unknown command", "unsupported operation", "unknown method") {
		return nil
	}
	return err
}

// message is an answer or an event of BiDi.
type message struct {
	ID     int
	Method string
	Params json.RawMessage
	Result json.RawMessage
	refusal
}

// socket is a BiDi connection.
type socket struct {
	conn *websocket.Conn
	// alive ends with the connection.
	alive context.Context

	mu       sync.Mutex
	lastID   int
	awaited  map[int]chan message
	listener func(method string, params json.RawMessage)
}

func dial(ctx context.Context, address string, header http.Header) (*socket, error) {
	conn, _, err := websocket.Dial(ctx, address, &websocket.DialOptions{HTTPHeader: header, HTTPClient: client}) //nolint:bodyclose // Dial closes it
	if err != nil {
		return nil, err
	}
	conn.SetReadLimit(-1) // a screenshot is one message
	alive, end := context.WithCancelCause(context.Background())
	s := &socket{conn: conn, alive: alive, awaited: map[int]chan message{}}
	go func() {
		s.read()
		end(engine.ErrCrashed)
	}()
	return s, nil
}

// read handles an event before any answer that came after it.
func (s *socket) read() {
	for {
		_, data, err := s.conn.Read(context.Background())
		var m message
		if err != nil {
			return
		} else if json.Unmarshal(data, &m) != nil {
			continue
		}
		s.mu.Lock()
		answer, listener := s.awaited[m.ID], s.listener
		delete(s.awaited, m.ID)
		s.mu.Unlock()
		if answer != nil {
			answer <- m
		} else if m.Method != "" && listener != nil {
			listener(m.Method, m.Params)
		}
	}
}

// listen sets the one receiver of events. It must not wait for the browser.
func (s *socket) listen(listener func(method string, params json.RawMessage)) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.listener = listener
}

func (s *socket) close() { _ = s.conn.CloseNow() } // it fails only if it is closed

// nothing is the parameters or the answer of a command that has none.
type nothing struct{}

// ask sends a BiDi command and waits for its answer.
func ask[Answer, Params any](ctx context.Context, s *socket, method string, params Params) (answer Answer, err error) {
	reply := make(chan message, 1)
	s.mu.Lock()
	s.lastID++
	id := s.lastID
	s.awaited[id] = reply
	s.mu.Unlock()
	data, err := json.Marshal(struct {
		ID     int    `json:"id"`
		Method string `json:"method"`
		Params Params `json:"params"`
	}{id, method, params})
	if err != nil {
		return answer, err
	}
	// The library ends the connection if a write's context does, so a page's deadline is kept out of it.
	writing, cancel := context.WithTimeout(s.alive, closeTimeout)
	defer cancel()
	if s.conn.Write(writing, websocket.MessageText, data) != nil {
		return answer, engine.ErrCrashed
	}
	select {
	case m := <-reply:
		if m.Code != "" {
			return answer, fmt.Errorf("the browser refused %s: %w", method, &m.refusal)
		}
		if len(m.Result) == 0 {
			return answer, nil
		}
		return answer, json.Unmarshal(m.Result, &answer)
	case <-ctx.Done():
		return answer, context.Cause(ctx)
	case <-s.alive.Done():
		return answer, engine.ErrCrashed
	}
}

// tell is ask for a command whose answer says nothing.
func tell[Params any](ctx context.Context, s *socket, method string, params Params) error {
	_, err := ask[nothing](ctx, s, method, params)
	return err
}
