// Package journey holds the tests that use pagepair as a tester or a CI job does:
// through the real static binary, real browsers and servers of their own.
package journey
