package project

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"pagepair/core/browser"
	"pagepair/core/pixeldiff"
	"pagepair/core/probe"
	"pagepair/core/zone"
)

// Clone returns a copy that shares nothing with a.
func (a App) Clone() App {
	a.Files.Pairs, a.Files.Pasted = slices.Clone(a.Files.Pairs), slices.Clone(a.Files.Pasted)
	a.Files.Fits = cloneFits(a.Files.Fits)
	a.Files.HalveProduction, a.Files.HalveStaging = slices.Clone(a.Files.HalveProduction), slices.Clone(a.Files.HalveStaging)
	a.Pages = slices.Clone(a.Pages)
	for i := range a.Pages {
		a.Pages[i].Steps, a.Pages[i].Oracles = slices.Clone(a.Pages[i].Steps), slices.Clone(a.Pages[i].Oracles)
		a.Pages[i].Widths = slices.Clone(a.Pages[i].Widths)
	}
	a.Moved, a.Prepare, a.Reads = slices.Clone(a.Moved), slices.Clone(a.Prepare), slices.Clone(a.Reads)
	a.IgnorePaths, a.Hide, a.Oracles = slices.Clone(a.IgnorePaths), slices.Clone(a.Hide), slices.Clone(a.Oracles)
	a.Attributes, a.IgnoreText, a.CustomOracles = slices.Clone(a.Attributes), slices.Clone(a.IgnoreText), slices.Clone(a.CustomOracles)
	a.Viewports, a.Browsers, a.Block = slices.Clone(a.Viewports), slices.Clone(a.Browsers), slices.Clone(a.Block)
	for _, auth := range []*browser.Auth{&a.Auth.Production, &a.Auth.Staging} {
		auth.Headers, auth.Cookies = slices.Clone(auth.Headers), slices.Clone(auth.Cookies)
	}
	a.Login, a.Roles = a.Login.clone(), slices.Clone(a.Roles)
	for i := range a.Roles {
		a.Roles[i].Login = a.Roles[i].Login.clone()
	}
	a.Explore = a.Explore.clone()
	a.Exclude, a.Include = cloneZones(a.Exclude), cloneZones(a.Include)
	return a
}

func cloneZones(zones []zone.Zone) []zone.Zone {
	zones = slices.Clone(zones)
	for i, z := range zones {
		zones[i].Paths, zones[i].Widths = slices.Clone(z.Paths), slices.Clone(z.Widths)
	}
	return zones
}

// Equal reports whether both would be saved alike.
func (a App) Equal(b App) bool { return sameValue(appCodec.write(a), appCodec.write(b)) }

// WithDefaults returns a copy with every key that was left out filled in, but
// for Oracles, whose default depends on the kind of pair.
func (a App) WithDefaults() App {
	a = a.Clone()
	if a.Links == "" {
		a.Links = IgnoreLinks
		if len(a.Pages) == 0 && a.Sitemap == "" {
			a.Links = FollowLinks
		}
	}
	if len(a.Viewports) == 0 {
		a.Viewports = []browser.Viewport{Desktop.Viewport}
	}
	if len(a.Browsers) == 0 {
		a.Browsers = []Browser{{Name: "chrome"}}
	}
	a.Writes, a.Content = cmp.Or(a.Writes, NoWrites), cmp.Or(a.Content, zone.CompareContent)
	a.Explore.MaxStates, a.Explore.TimeLimit = cmp.Or(a.Explore.MaxStates, 200), cmp.Or(a.Explore.TimeLimit, 30*time.Minute)
	a.MaxPages = cmp.Or(a.MaxPages, 500)
	a.Locale = cmp.Or(a.Locale, "en-US")
	a.TimeZone = cmp.Or(a.TimeZone, "UTC")
	a.Timeout = cmp.Or(a.Timeout, time.Minute)
	a.Algorithm = cmp.Or(a.Algorithm, probe.Default)
	a.Seed = cmp.Or(a.Seed, 1)
	a.Tolerance = cmp.Or(a.Tolerance, string(pixeldiff.Strict))
	a.OutputPath = cmp.Or(a.OutputPath, "pagepair-out")
	return a
}

// Inputs are the settings that name files or folders which a run reads.
func (a *App) Inputs() []*string {
	paths := []*string{&a.Files.Production, &a.Files.Staging, &a.Baseline, &a.Auth.Production.CA, &a.Auth.Staging.CA}
	for i := range a.Files.Pasted {
		paths = append(paths, &a.Files.Pasted[i].Production, &a.Files.Pasted[i].Staging)
	}
	return append(paths, a.Uploads()...)
}

// Uploads are the settings that name the files which steps upload.
func (a *App) Uploads() (paths []*string) {
	for _, page := range a.Pages {
		for i := range page.Steps {
			if page.Steps[i].Action == browser.Upload {
				paths = append(paths, &page.Steps[i].Value)
			}
		}
	}
	return paths
}

// Resolve turns a path from a project in dir into one that can be opened. It
// takes ~ for the home folder and either kind of slash, and keeps "" as it is.
func Resolve(dir, path string) string {
	if path == "" {
		return ""
	}
	path = filepath.FromSlash(strings.ReplaceAll(path, `\`, "/"))
	if inHome(path) {
		if home, err := os.UserHomeDir(); err == nil {
			return filepath.Join(home, path[1:])
		}
	}
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(dir, path)
}

func inHome(path string) bool {
	return path == "~" || strings.HasPrefix(path, "~/") || strings.HasPrefix(path, `~\`)
}

// rebased returns the settings of a project in the folder from, for a project in
// the folder to. Absolute paths into to become relative, so that it can be committed.
func (a App) rebased(from, to string) App {
	a = a.Clone()
	for _, path := range append(a.Inputs(), &a.OutputPath) {
		if *path == "" || inHome(*path) || strings.HasPrefix(*path, "${") {
			continue
		}
		rel, err := filepath.Rel(to, Resolve(from, *path))
		switch {
		case err != nil: // on another drive
			*path = Resolve(from, *path)
		case filepath.IsLocal(rel) || !filepath.IsAbs(*path):
			*path = filepath.ToSlash(rel)
		}
	}
	return a
}
