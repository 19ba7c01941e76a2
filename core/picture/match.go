package picture

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"
)

// Pair is two files to compare.
type Pair struct {
	// Name is the slash path within the folder, production's if it has the file.
	Name string
	// Production and Staging are the files' paths; one is empty if that side lacks it.
	Production, Staging string
}

// Match pairs two files, or the pictures in two folders by their relative
// names, in order of name. byHand joins production's and staging's names where
// they differ. Hidden files and folders are left out.
func Match(production, staging string, byHand [][2]string) ([]Pair, error) {
	return match(production, staging, byHand, Supported)
}

// MatchAll is Match for files of any kind.
func MatchAll(production, staging string, byHand [][2]string) ([]Pair, error) {
	return match(production, staging, byHand, func(string) bool { return true })
}

func match(production, staging string, byHand [][2]string, wanted func(name string) bool) ([]Pair, error) {
	left, err := os.Stat(production)
	if err != nil {
		return nil, unreadable(production, err)
	}
	right, err := os.Stat(staging)
	if err != nil {
		return nil, unreadable(staging, err)
	}
	if left.IsDir() != right.IsDir() {
		return nil, fmt.Errorf("one of %s and %s is a folder and the other a file; give two files or two folders", production, staging)
	}
	if !left.IsDir() {
		return []Pair{{filepath.Base(production), production, staging}}, nil
	}

	old, next := listing{}, listing{}
	if err := old.add(production, "", []os.FileInfo{left}); err != nil {
		return nil, err
	}
	if err := next.add(staging, "", []os.FileInfo{right}); err != nil {
		return nil, err
	}
	for _, l := range []listing{old, next} {
		maps.DeleteFunc(l, func(name, _ string) bool { return !wanted(name) })
	}
	if len(old)+len(next) == 0 {
		return nil, fmt.Errorf("neither %s nor %s holds a %s file or a saved response; check the two folders", production, staging, formatNames)
	}
	return join(old, next, byHand), nil
}

func join(old, next listing, byHand [][2]string) []Pair {
	var pairs []Pair
	take := func(a, b string) {
		pairs = append(pairs, Pair{cmp.Or(a, b), old[a], next[b]})
		delete(old, a)
		delete(next, b)
	}
	for _, hand := range byHand {
		// If one of the two has gone, the other is reported below as having no partner.
		if a, b := canonical(hand[0]), canonical(hand[1]); old[a] != "" && next[b] != "" {
			take(a, b)
		}
	}
	for _, spell := range []func(string) string{canonical, foldExtension} {
		partners := next.by(spell)
		for spelling, names := range old.by(spell) {
			if len(names) == 1 && len(partners[spelling]) == 1 {
				take(names[0], partners[spelling][0])
			}
		}
	}
	for name := range old {
		take(name, "")
	}
	for name := range next {
		take("", name)
	}
	slices.SortStableFunc(pairs, func(a, b Pair) int { return strings.Compare(a.Name, b.Name) })
	return pairs
}

// canonical spells a name the same on every system: macOS stores "é" as two
// code points, and Windows users type backslashes.
func canonical(name string) string {
	return norm.NFC.String(path.Clean(strings.ReplaceAll(name, `\`, "/")))
}

func foldExtension(name string) string {
	ext := path.Ext(name)
	usual := map[string]string{".jpeg": ".jpg", ".jpe": ".jpg", ".jfif": ".jpg", ".tiff": ".tif", ".apng": ".png"}
	return strings.TrimSuffix(name, ext) + cmp.Or(usual[strings.ToLower(ext)], strings.ToLower(ext))
}

// A listing maps the names within a folder to paths.
type listing map[string]string

func (l listing) by(spell func(string) string) map[string][]string {
	groups := map[string][]string{}
	for name := range maps.Keys(l) {
		groups[spell(name)] = append(groups[spell(name)], name)
	}
	return groups
}

// add follows links to folders, except those that lead back to one of parents.
func (l listing) add(dir, prefix string, parents []os.FileInfo) error {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return unreadable(dir, err)
	}
	for _, entry := range entries {
		if strings.HasPrefix(entry.Name(), ".") || entry.Name() == "__MACOSX" {
			continue
		}
		full, name := filepath.Join(dir, entry.Name()), path.Join(prefix, entry.Name())
		info, err := os.Stat(full)
		switch {
		case err != nil || !info.IsDir():
			if err != nil || info.Mode().IsRegular() {
				l[canonical(name)] = full
			}
		case !slices.ContainsFunc(parents, func(p os.FileInfo) bool { return os.SameFile(p, info) }):
			if err := l.add(full, name, append(parents, info)); err != nil {
				return err
			}
		}
	}
	return nil
}
