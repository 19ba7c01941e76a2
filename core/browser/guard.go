package browser

// Link is a link or control, with all that hints at what using it would do.
type Link struct {
	// URL is absolute. It is empty for a control that leads nowhere by itself.
	URL string
	// Href is that attribute, as a snapshot spells it.
	Href string
	// Words are its text, and its label and title where they say something else.
	Words []string
	// Attributes are its own, but for its address and style.
	Attributes [][2]string
	// Icon holds the classes and file name of a picture in it.
	Icon string
	// Asks is set if a handler asks for confirmation, and Sends if one sends a form or posts.
	Asks, Sends bool
}

// Outgoing is a request that a page is about to make.
type Outgoing struct {
	Method, URL string
	// Operation is as in Read. It is known only of a request whose body was seen to be no Read's, which sets Held.
	Operation string
	Held      bool
	// What, if set, stands for a method and an address. It is "a password" that a step is about to type, or "a message on a socket".
	What string
	// Page is set if the answer would replace the tab's page.
	Page bool
	// Asset is set for a picture, style sheet, script, font or film.
	Asset bool
	// Loading is set before the first step.
	Loading bool
	// Used is what the steps have clicked since the page was loaded.
	Used []Link
}

// Read is a request that only reads although its method says otherwise.
type Read struct {
	Method string `json:"method"`
	// Address is whole, and has no query.
	Address string `json:"address"`
	// Operation tells it from others to the same address: "query" for GraphQL, or the name of the action that it calls.
	Operation string `json:"operation"`
}
