package replay

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"net/url"
	"strconv"
	"strings"
	"time"

	"golang.org/x/net/http/httpguts"

	"pagepair/core/browser"
	"pagepair/core/lazy"
)

// logLine is the Common Log Format, and the combined one with referrer and user
// agent. A virtual host may stand before it, and further fields after it.
var logLine = lazy.Compile(`^(?:\S+\s+)??(\S+)\s+(?:-|\S+)\s+(\S+)\s+\[([^\]]+)\]\s+"([A-Za-z]+)\s+(\S+)(?:\s+(?i:HTTP)/[\d.]+)?"\s+(\d{3})\s+\S+(?:\s+"(?:[^"\\]|\\.)*"\s+"((?:[^"\\]|\\.)*)")?`)

// logEscapes undoes what servers write for a quote and for bytes that are not ASCII.
var logEscapes = strings.NewReplacer(`\x`, "%", `\"`, "%22", `\\`, "%5C")

// longestLine is four times what nginx and Apache accept as a request's line.
const longestLine = 32 << 10

func parseLog(in *bufio.Reader) (entries []entry, warnings []string, err error) {
	var bad []int
	lines := bufio.NewScanner(in)
	lines.Buffer(nil, 4*longestLine)
	lines.Split(scanShortLines)
	for number := 0; lines.Scan(); {
		for line := range strings.SplitSeq(strings.TrimSpace(lines.Text()), "\r") {
			number, line = number+1, strings.TrimSpace(line)
			if e, ok := parseLine(line); ok {
				entries = append(entries, e)
			} else if line != "" {
				bad = append(bad, number)
			}
		}
		if len(entries) > MaxRequests {
			return nil, nil, errTooMany
		}
		if len(entries) == 0 && len(bad) > 1000 {
			break
		}
		if len(bad) > MaxRequests {
			return nil, nil, errors.New("more than 200,000 of its lines are not in the common or combined format; take them out")
		}
	}
	switch {
	case lines.Err() != nil:
		return nil, nil, fmt.Errorf("it cannot be read to its end (%w); copy it again", lines.Err())
	case len(entries) == 0 && len(bad) == 0:
		return nil, nil, errors.New("it is empty; name a HAR file or an access log")
	case len(entries) == 0:
		return nil, nil, errors.New(`it is neither a HAR file nor an access log in the common or combined format, whose lines look like 192.0.2.1 - - [10/Oct/2025:13:55:36 +0000] "GET / HTTP/1.1" 200 512`)
	}
	return entries, unread("line", "lines", bad), nil
}

// scanShortLines is bufio.ScanLines for logs, where rotation can leave megabytes
// without a line end. Of such a line it keeps just enough to be too long.
func scanShortLines(data []byte, atEOF bool) (advance int, line []byte, err error) {
	if advance, line, err = bufio.ScanLines(data, atEOF); advance > 0 || len(data) < 2*longestLine {
		return advance, line, err
	}
	if i := bytes.IndexByte(data[:len(data)-1], '\r'); i >= 0 {
		return i + 1, data[:i], nil
	}
	return len(data) - longestLine - 1, nil, nil
}

func parseLine(line string) (e entry, ok bool) {
	if len(line) > longestLine {
		return e, false
	}
	m := logLine.FindStringSubmatch(line)
	if m == nil {
		return e, false
	}
	client, user, stamp, agent := m[1], m[2], m[3], m[7]
	var err error
	if e.when, err = time.Parse("02/Jan/2006:15:04:05 -0700", stamp); err != nil {
		return e, false
	}
	e.Method, e.Name = strings.ToUpper(m[4]), logEscapes.Replace(m[5])
	if _, err := url.ParseRequestURI(e.Name); err != nil {
		return e, false
	}
	e.Status, _ = strconv.Atoi(m[6]) // three digits
	// Several people may share an address, but seldom with the very same browser.
	if e.user = user; user == "-" {
		e.user = client + " " + agent
	}
	if len(agent) > 1 && httpguts.ValidHeaderFieldValue(agent) {
		e.Headers = []browser.Pair{{Name: "User-Agent", Value: agent}}
	}
	return e, true
}
