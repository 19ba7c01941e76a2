// Package conformance holds the tests that every engine must pass, in real
// browsers. It has no code of its own.
//
// PAGEPAIR_TEST_BROWSERS narrows them to some of chrome, firefox, webkit and
// chromedriver, or adds chromedriver-classic. PAGEPAIR_TEST_GRID runs them through
// the Selenium Grid at that address instead. A browser that is not installed
// is skipped, unless CI is set.
package conformance
