package project

import (
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"pagepair/core/browser"
)

// ParseRead reads an item of reads, such as "POST /graphql query". Its address is a page's name, or whole if it is on another host.
func ParseRead(written string) (browser.Read, error) {
	parts := strings.Fields(written)
	if len(parts) < 2 || !strings.HasPrefix(parts[1], "/") && addressMistake(parts[1]) != "" {
		return browser.Read{}, fmt.Errorf("%q is not a request; write one like POST /search, or POST /graphql query", written)
	}
	read := browser.Read{Method: strings.ToUpper(parts[0]), Address: parts[1], Operation: strings.Join(parts[2:], " ")}
	switch {
	case read.Method != http.MethodPost && read.Method != "QUERY" && read.Method != http.MethodGet:
		return read, fmt.Errorf("a %s never only reads; to send it, give the flow writes: both", read.Method)
	case slices.Contains(parts[2:], "mutation"):
		return read, errors.New("a GraphQL mutation never only reads; to send it, give the flow writes: both")
	case strings.Contains(read.Address, "?") && read.Method != http.MethodGet:
		return read, fmt.Errorf("write %q without its query, which is not looked at", written)
	}
	return read, nil
}

func (c *checker) reads(reads []string) {
	for i, written := range reads {
		if _, err := ParseRead(written); err != nil {
			c.note(item("reads", i), err.Error())
		}
	}
}
