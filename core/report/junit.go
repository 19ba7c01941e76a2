package report

import (
	"cmp"
	"encoding/xml"
	"fmt"
	"strings"

	"pagepair/core/result"
)

type junitCounts struct {
	Name     string `xml:"name,attr"`
	Tests    int    `xml:"tests,attr"`
	Failures int    `xml:"failures,attr"`
	Errors   int    `xml:"errors,attr"`
	Skipped  int    `xml:"skipped,attr"`
	Time     string `xml:"time,attr"`
}

type junitSuites struct {
	XMLName xml.Name `xml:"testsuites"`
	junitCounts
	Suite struct {
		junitCounts
		Cases []junitCase `xml:"testcase"`
	} `xml:"testsuite"`
}

type junitCase struct {
	// The key keeps cases apart; GitLab shows only one of those with equal names.
	Class   string        `xml:"classname,attr"`
	Name    string        `xml:"name,attr"`
	Failure *junitProblem `xml:"failure"`
	Error   *junitProblem `xml:"error"`
	Skipped *junitProblem `xml:"skipped"`
	Output  string        `xml:"system-out,omitempty"`
}

type junitProblem struct {
	Message string `xml:"message,attr"`
	Detail  string `xml:",chardata"`
}

func junit(run *result.Run) ([]byte, error) {
	n := run.Count()
	var suites junitSuites
	label := labels(run)
	for i := range run.Pairs {
		suites.Suite.Cases = append(suites.Suite.Cases, junitCaseOf(&run.Pairs[i], label[run.Pairs[i].Key]))
	}
	// A run that failed as a whole must not read as green for want of a failing case.
	if run.Status == result.Error && (run.Error != "" || n.Error == 0) {
		message := cmp.Or(run.Error, "the run is unfinished, or compared nothing")
		suites.Suite.Cases = append(suites.Suite.Cases, junitCase{Class: "pagepair", Name: "the whole run", Error: &junitProblem{message, message}})
		n.Error++
	}
	suites.junitCounts = junitCounts{"pagepair", len(suites.Suite.Cases), n.Different, n.Error, n.Skipped, fmt.Sprintf("%.3f", run.Seconds)}
	suites.Suite.junitCounts = suites.junitCounts
	body, err := xml.MarshalIndent(suites, "", "  ")
	return fmt.Appendln([]byte(xml.Header), string(body)), err
}

func junitCaseOf(p *result.Pair, name string) junitCase {
	c := junitCase{Class: p.Key, Name: name, Output: strings.Join(warningsOf(p), "\n")}
	switch p.Status {
	case result.Same, result.Approved:
	case result.Skipped:
		c.Skipped = &junitProblem{Message: c.Output}
	case result.Different:
		var lines []string
		for _, change := range p.Changes {
			if !change.Approved {
				lines = append(lines, fmt.Sprintf("%s [%s]%s", Describe(change), change.ID, rejection(change)))
			}
		}
		c.Failure = &junitProblem{Plural(len(lines), "change") + " not accepted", strings.Join(lines, "\n")}
	default:
		c.Error = &junitProblem{p.Error, p.Error}
	}
	return c
}

func rejection(c result.Change) string {
	if !c.Rejected {
		return ""
	}
	return strings.TrimSuffix(" (rejected: "+c.Note, ": ") + ")"
}
