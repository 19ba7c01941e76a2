// Package desktop joins the window to the operating system. It alone imports
// Fyne's driver, so that everything else builds and is tested without cgo.
package desktop
