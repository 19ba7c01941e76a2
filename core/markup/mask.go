package markup

import (
	"cmp"
	"net/url"
	"slices"
	"strings"
)

// site stands for either site's base address.
const site = "{site}"

func (p *Pair) mask(text string) string {
	text = p.withoutSites(text)
	for _, pattern := range p.rules.Patterns {
		text = pattern.ReplaceAllLiteralString(text, "")
	}
	return text
}

// withoutSites replaces both addresses on both sides, so that a link to
// production that staging has too stays no difference.
func (p *Pair) withoutSites(text string) string {
	if p.sides[0].Base == p.sides[1].Base {
		return text
	}
	if p.sites == nil {
		all := append(spellings(p.sides[0].Base), spellings(p.sides[1].Base)...)
		// One address may start with the other.
		slices.SortStableFunc(all, func(a, b [2]string) int { return cmp.Compare(len(b[0]), len(a[0])) })
		var oldAndNew []string
		for _, s := range all {
			oldAndNew = append(oldAndNew, s[:]...)
		}
		p.sites = strings.NewReplacer(oldAndNew...)
	}
	return p.sites.Replace(text)
}

// spellings lists the ways in which a page writes its site's address, each with
// what replaces it.
func spellings(base string) (all [][2]string) {
	u, err := url.Parse(base)
	if err != nil || u.Host == "" {
		return nil
	}
	folder := strings.TrimRight(u.EscapedPath(), "/")
	for _, place := range slices.Compact([]string{u.Host + folder, u.Host}) {
		for _, scheme := range []string{"https://", "http://", "//"} {
			whole := scheme + place
			all = append(all, [2]string{whole, site}, [2]string{strings.ReplaceAll(whole, "/", `\/`), site}, [2]string{url.QueryEscape(whole), site})
		}
		// A host such as "staging" is also a word.
		if strings.ContainsAny(u.Host, ".:") {
			all = append(all, [2]string{place, site})
		}
	}
	if folder != "" {
		for _, before := range []string{`"`, `'`, "(", "="} {
			all = append(all, [2]string{before + folder + "/", before + "/"})
		}
		all = append(all, [2]string{`"` + folder + `"`, `"/"`}, [2]string{"'" + folder + "'", "'/'"}, [2]string{"=" + url.QueryEscape(folder+"/"), "=%2F"})
	}
	if query := u.RawQuery; query != "" {
		for _, and := range []string{"&amp;", "&"} {
			query := strings.ReplaceAll(query, "&", and)
			all = append(all, [2]string{"?" + query + and, "?"}, [2]string{and + query, ""}, [2]string{"?" + query, ""})
		}
	}
	return all
}
