// Package project loads, validates, edits and saves the YAML project file.
package project

import (
	"time"

	"pagepair/core/browser"
	"pagepair/core/crawl"
	"pagepair/core/result"
	"pagepair/core/zone"
)

// App is the project's settings as plain data, exactly as written: a zero
// field is a key left out, paths are still relative, and ${NAMES} unexpanded.
type App struct {
	URL, StagingURL string
	Files           Files
	// Baseline is a folder of stored captures that stands as production. Only one
	// address is needed then.
	Baseline string

	Pages       []Page // onlytest
	Sitemap     string
	Links       Links
	MaxPages    int
	IgnorePaths []string
	// Sample is how many of the pages that are found are compared for each template; 0 is all.
	Sample int
	Moved  []crawl.Move

	Viewports []browser.Viewport // resize
	Browsers  []Browser
	// CrossBrowser compares the browsers with each other.
	CrossBrowser CrossBrowser
	Locale       string
	TimeZone     string
	Timeout      time.Duration // for one page on one side
	Hide         []string
	// Block holds hosts and globs of addresses, as browser.ParseBlock reads them.
	Block []string
	Auth  SideAuth
	Login Logins
	Roles []Role
	// Prepare are taken on every page where their element shows.
	Prepare []browser.Step

	Algorithm string // a canonical selector name, such as "mart4b"
	Seed      uint64
	Budget    int
	Tolerance string          // exact, strict or relaxed
	Oracles   []result.Oracle // see Decides
	// LayoutSlack is how far the layout oracle lets a size or place be off, in CSS pixels.
	LayoutSlack int
	Content     zone.Content
	Exclude     []zone.Zone
	Include     []zone.Zone

	// Attributes are those that tag++ compares, and IgnoreText the regular
	// expressions that the HTML oracles leave out.
	Attributes, IgnoreText []string
	// CustomOracles are names with command lines. They run only with the user's consent.
	CustomOracles []browser.Pair
	Writes        Writes
	// Reads are requests that flows may send to any side, as ParseRead reads them.
	Reads  []string
	Replay Replay

	Explore Explore

	OutputPath string
}

// Writes says which sides may get actions: the requests that package action does not take for pages.
type Writes string

// The values of the writes key. Left out, it is NoWrites.
const (
	NoWrites      Writes = "none"
	StagingWrites Writes = "staging"
	BothWrite     Writes = "both"
)

// Allows reports whether a side may be changed.
func (w Writes) Allows(side result.SideName) bool {
	return w == BothWrite || w == StagingWrites && side == result.Staging
}

// Page is one listed page.
type Page struct {
	Path  string
	Name  string // shown as the pair's title
	Steps []browser.Step
	// Role names who is signed in. With none, the project's login holds.
	Role string
	// Writes, if set, holds for the steps. Without it they go through.
	Writes Writes
	// Widths, if set, are those of the only viewports that it is for.
	Widths []int
	// Status is the HTTP status that the page should answer with; 0 means success.
	Status int
	// Oracles, if set, stand for the project's on this page.
	Oracles []result.Oracle
	// Content, if set, stands for the project's on this page.
	Content zone.Content
	// Explored marks a page that exploring made. Its steps may write only as Writes
	// allows, and hold for the first viewport.
	Explored bool
}

// Links says whether links on captured pages lead to more pages.
type Links string

// The values of the links key.
const (
	FollowLinks Links = "follow"
	IgnoreLinks Links = "ignore"
)

// Browser is one browser to capture with.
type Browser struct {
	Name      string
	WebDriver string // address of a WebDriver server; empty for a local browser
	// Capabilities is a JSON object to ask that server for.
	Capabilities string
}

// SideAuth is each side's own way in.
type SideAuth struct{ Production, Staging browser.Auth }
