package browser

import "encoding/json"

// Login is a sign-in to make before any page is captured.
type Login struct {
	Path string
	// Steps come first. They are for a sign-in that is more than one form.
	Steps  []Step
	Fields []Pair // selector and text
	Submit string // selector of the button; empty presses Enter
	Expect string // selector that shows only after a successful sign-in
}

// AllSteps are its Steps, and then those that fill and send its form.
func (l Login) AllSteps() []Step {
	steps := append([]Step(nil), l.Steps...)
	for _, field := range l.Fields {
		steps = append(steps, Step{Action: Type, Selector: field.Name, Value: field.Value})
	}
	if l.Submit != "" {
		return append(steps, Step{Action: Click, Selector: l.Submit})
	} else if len(l.Fields) > 0 {
		return append(steps, Step{Action: Press, Value: "Enter"})
	}
	return steps
}

// Session is a sign-in. It is kept in memory only.
type Session struct {
	Cookies []Cookie
	Storage []Storage
	// Landing is the page on which signing in ended.
	Landing Landing
}

// Empty reports whether the session holds no sign-in.
func (s Session) Empty() bool { return len(s.Cookies) == 0 && len(s.Storage) == 0 }

// Sessions are each side's sign-in, made by hand. A side that has one skips the project's login.
type Sessions struct{ Production, Staging Session }

// Landing is where a browser stands, and what the page shows of who is signed in.
type Landing struct {
	URL string `json:"url"`
	// Expected is set if the element that the login expects is there.
	Expected bool `json:"expected"`
	// SignOut and SignIn are set if the page offers that, also in a closed menu.
	SignOut bool `json:"signOut"`
	SignIn  bool `json:"signIn"`
}

// Cookie is one cookie of a session.
type Cookie struct {
	Name, Value string
	// Domain starts with a dot if the cookie also goes to hosts under it.
	Domain, Path     string
	Port             int  // of the server that set it
	FromHTTPS        bool // set over HTTPS
	Secure, HTTPOnly bool
	SameSite         string
}

// Storage is what one origin keeps in the browser. localStorage and sessionStorage are names and values.
type Storage struct {
	Origin    string      `json:"origin"`
	Local     [][2]string `json:"local"`
	Session   [][2]string `json:"session"`
	Databases []Database  `json:"databases"`
}

// Database is one of IndexedDB.
type Database struct {
	Name    string  `json:"name"`
	Version int64   `json:"version"`
	Stores  []Store `json:"stores"`
}

// Store is an object store.
type Store struct {
	Name string `json:"name"`
	// Shape holds its key path and indexes, for the script that made it to read.
	Shape json.RawMessage `json:"shape"`
	// Records are keys and values, each as JSON.
	Records [][2]string `json:"records"`
}

// Items are all the names and values in the storage.
func (s Storage) Items() [][2]string {
	items := append(append([][2]string(nil), s.Local...), s.Session...)
	for _, database := range s.Databases {
		for _, store := range database.Stores {
			items = append(items, store.Records...)
		}
	}
	return items
}
