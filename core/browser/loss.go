package browser

// Traffic is what is worth knowing of a page's requests, once all that may be asked again has been.
type Traffic struct {
	// Lost are the files and scripts' requests that did not come.
	Lost []Loss
	// Failures are in the order in which they were sent.
	Failures []Failure
	// Hosts are the third parties that the page asked for, blocked ones too. Reached are those that answered.
	Hosts, Reached []string
	// Wrote is set if the page has sent its site a write, or may have. What goes to a stranger is nearly always statistics.
	Wrote bool
	// BotHeader names the header by which the page's answer said that it is a bot check.
	BotHeader string
}

// Loss is a request that a server or the network failed.
type Loss struct {
	// Kind is such as "style sheet". URL has no query, which may hold a token.
	Kind, URL string
	// Write is the method of a request that may change something, and so was sent only once.
	Write string
	// Status is 429, 502, 503 or 504, or 0 if no whole answer came.
	Status int
	// Unreachable is set if no connection could be made. With neither it nor a Status, one was dropped.
	Unreachable bool
}

// Failure is a page, a frame or a script's request that got an error for an answer, or none.
// It may also be a write that the page has turned down.
type Failure struct {
	// Step is the number of the latest step when it was sent, or 0. During names that step.
	Step   int
	During string
	// Method and URL are those after any redirect. URL has no query, which may hold a token.
	Method, URL string
	// Page is set if it was to replace the tab's page, and Write if it may have changed something.
	Page, Write bool
	// Status is 0 if no answer came, or the browser kept it from the page.
	Status int
	// Lost is set if a server or the network faltered.
	Lost bool
	// Complaint is what the page showed for a write that it turned down. Such a failure has no request.
	Complaint string
}
