package action

import (
	"fmt"
	"net/url"
	"path"
	"slices"
	"strings"

	"pagepair/core/lazy"
	"pagepair/core/secret"
)

// address is a page's name, taken apart.
type address struct {
	name string
	// segments are those of the path, of the route, and of paths that the query holds.
	segments   []segment
	parameters []parameter
}

type segment struct {
	text  string
	words []string
	// script is set for a program's file, and static for a plain page's.
	script, static bool
}

type parameter struct{ name, value string }

var (
	scripts = setOf(`.php .asp .aspx .ashx .jsp .do .action .cgi .pl .cfm .json`)
	// Commands say what to do, so one that is not known is in doubt. Modes may just as well choose a view.
	commands = setOf(`action act do op operation cmd command task doaction _method`)
	modes    = setOf(`mode method func function fn event a sa handler process route r`)
	// idle parameters are nothing to act on.
	idle = lazy.Compile(`(?i)^(page|paged|page_?token|cursor|after|before|per_?page|limit|offset|start|lang|locale|hl|sort|order|orderby|dir|tab|view|q|s|search|query|type|post_type|v|ver|ref|from|source|next|continue|back|(redirect|return|dest|utm_).*)$`)
	year = lazy.Compile(`^((19|20)\d\d|v\d+|\d+(\.\d+)+)$`)
)

func readAddress(name string) address {
	a := address{name: name}
	for part := range strings.SplitSeq(name, "#") {
		where, query, _ := strings.Cut(part, "?")
		a.addPath(where)
		for field := range strings.FieldsFuncSeq(query, func(r rune) bool { return r == '&' || r == ';' }) {
			name, value, _ := strings.Cut(field, "=")
			p := parameter{unescaped(name), unescaped(value)}
			// Without rewriting, a framework keeps its path in the query, as in ?r=post/delete.
			if routes := modes[strings.ToLower(p.name)] || p.name == "q"; routes && strings.Contains(p.value, "/") {
				a.addPath(p.value)
			} else if strings.HasPrefix(p.name, "/") {
				a.addPath(p.name)
			} else {
				a.parameters = append(a.parameters, p)
			}
		}
	}
	return a
}

func (a *address) addPath(where string) {
	for text := range strings.FieldsFuncSeq(where, func(r rune) bool { return r == '/' }) {
		text, _, _ = strings.Cut(unescaped(text), ";")
		extension := strings.ToLower(path.Ext(text))
		s := segment{text: text, script: scripts[extension], static: extension == ".html" || extension == ".htm"}
		if s.script || s.static {
			s.words = wordsOf(text[:len(text)-len(extension)])
		} else if extension == "" { // anything else is a file, such as trash.svg
			s.words = wordsOf(text)
		}
		a.segments = append(a.segments, s)
	}
}

func unescaped(text string) string {
	if plain, err := url.QueryUnescape(text); err == nil {
		return plain
	}
	return text
}

// isID tells a record's number or key from a word, a year or a version.
func isID(text string) bool {
	return strings.ContainsAny(text, "0123456789") && !year.MatchString(text) && (len(wordsOf(text)) == 1 || secret.IsRandom(text)) || strings.Contains(text, secret.Hidden)
}

func (p parameter) isCommand() bool {
	return commands[strings.TrimRight(strings.ToLower(p.name), "0123456789")] || modes[strings.ToLower(p.name)]
}

// objects are the parameters that name something to act on.
func (a address) objects() []parameter {
	return slices.DeleteFunc(slices.Clone(a.parameters), func(p parameter) bool { return p.value == "" || p.isCommand() || idle.MatchString(p.name) })
}

func (a address) queriesID() bool {
	return slices.ContainsFunc(a.objects(), func(p parameter) bool { return strings.ContainsAny(p.value, "0123456789@") })
}

// hasID reports whether the address names one record.
func (a address) hasID() bool {
	return a.queriesID() || slices.ContainsFunc(a.segments, func(s segment) bool { return s.words != nil && !s.static && isID(s.text) })
}

func (a address) under(folders set) bool {
	return slices.ContainsFunc(a.segments[:max(len(a.segments)-1, 0)], func(s segment) bool { return len(s.words) > 0 && len(s.words) <= 2 && folders[s.words[len(s.words)-1]] })
}

func (a address) last() segment {
	if len(a.segments) == 0 {
		return segment{}
	}
	return a.segments[len(a.segments)-1]
}

// isArticle reports whether the address is that of a text, which may well be about deleting.
func (a address) isArticle() bool {
	last := a.last()
	told := len(last.words) > 1 && !last.script && !a.under(adminFolders) && (a.under(manualFolders) || a.under(storyFolders))
	return (isProse(last.words) && !secret.IsRandom(last.text) || told) && len(a.objects()) == 0 && !slices.ContainsFunc(a.parameters, parameter.isCommand)
}

// shows reports whether the address says that it only shows something, as ?action=edit does.
func (a address) shows() bool {
	says := func(words []string) bool {
		return len(words) > 0 && len(words) <= 2 && (showing[words[0]] || showing[words[len(words)-1]])
	}
	if i := slices.IndexFunc(a.parameters, parameter.isCommand); i >= 0 {
		return says(wordsOf(a.parameters[i].value))
	}
	last := a.last()
	_, f := verbIn(last.words)
	return says(last.words) && (!last.script || len(a.parameters) == 0) || f == opening && !last.script && len(a.objects()) == 0
}

func (a address) signsOut() bool {
	text := ""
	for _, s := range a.segments {
		text += "/" + s.text
	}
	for _, p := range a.parameters {
		if text += "&" + p.name; !idle.MatchString(p.name) {
			text += "=" + p.value
		}
	}
	return !a.isArticle() && signOutAddress.MatchString(text)
}

func says(kind Kind, word string) Sign {
	if kind == Page {
		return Sign{}
	}
	return Sign{kind, fmt.Sprintf("its address says “%s”", word)}
}

// verbSign looks for a command in the path and the query.
func (a address) verbSign() (sign Sign) {
	for i := range a.segments {
		sign = sign.Or(a.segmentSign(i))
	}
	for _, p := range a.parameters {
		sign = sign.Or(a.parameterSign(p))
	}
	return sign
}

func (a address) segmentSign(i int) Sign {
	s, following := a.segments[i], a.segments[i+1:]
	verb, f := verbIn(s.words)
	isLast := len(following) == 0
	if len(s.words) == 0 || isProse(s.words) || isLast && a.isArticle() {
		return Sign{}
	}
	alone := len(s.words) == 1
	idBefore := i > 0 && isID(a.segments[i-1].text)
	idAfter := !isLast && isID(following[0].text) || len(following) == 2 && isID(following[1].text) || isLast && a.queriesID()
	if f == noVerb {
		if states[s.words[0]] && len(s.words) <= 2 && (isLast && idBefore || len(following) <= 1 && idAfter) {
			return says(Doubtful, s.words[0])
		}
		return Sign{}
	}
	// What stands far from the end is a folder or a user's name.
	if len(following) > 1 && !idAfter && (f != strong || !alone) || a.shows() && !isLast && f != strong {
		return Sign{}
	}
	manual := a.under(manualFolders) && !a.under(adminFolders) || s.static
	kind := Doubtful
	switch {
	case manual && !a.queriesID() && !idAfter:
		if f <= opening && !idBefore {
			kind = Page
		}
	case alone && idBefore && verb != "new", f > nounlike && idAfter, f > opening && alone && isLast && len(a.objects()) > 0:
		kind = Certain
	case f == strong && alone && !strings.Contains(strings.ToLower(a.name), "password"):
		kind = Certain
	case verb == "set" && !alone && objects[s.words[1]]:
	case f == nounlike && !idAfter && (!alone || len(a.objects()) == 0):
		kind = Page
	// In a framework's routes, /posts/new is a form. A script keeps to no such rule, and may make a draft.
	case f == opening && !s.script && (isLast || !alone):
		kind = Page
	}
	return says(kind, verb)
}

func (a address) parameterSign(p parameter) Sign {
	if !p.isCommand() {
		// The name is the command in ?delete=5 and ?add-to-cart=3.
		words := wordsOf(p.name)
		switch verb, f := verbIn(words[:min(len(words), 1)]); {
		case f == strong, f > nounlike && verb != "new" && isID(p.value):
			return says(Certain, verb)
		case f == plain, f == nounlike && verb == "set":
			return says(Doubtful, verb)
		}
		return Sign{}
	}
	words := wordsOf(p.value)
	verb, f := verbIn(words)
	switch {
	case f == strong, f != noVerb && verb != "new" && (a.hasID() || len(a.objects()) > 0):
		return says(Certain, verb)
	case f == noVerb && (len(words) == 0 || a.shows() || modes[strings.ToLower(p.name)]):
		return Sign{}
	}
	return says(Doubtful, fmt.Sprintf("%s=%.40s", p.name, p.value))
}

// tokenSign looks for a value against request forgery, which only an action needs.
func (a address) tokenSign() (sign Sign) {
	if secret.InPath(a.name) != nil {
		sign = Sign{Doubtful, "it may carry a one-time token"}
	}
	for _, p := range a.parameters {
		switch {
		// A sign-in's own key, which is hidden by now, goes with every link of some sites.
		case p.value == secret.Hidden && (!secret.IsToken(p.name) || strings.EqualFold(p.name, "token")):
		case secret.IsToken(p.name) || secret.Is(p.name, p.value):
			return Sign{Certain, fmt.Sprintf("it carries a one-time token (%s)", p.name)}
		case len(p.name) >= 32 && secret.IsRandom(p.name):
			return Sign{Certain, "it carries a one-time token"}
		case secret.MayBe(p.name, p.value) || secret.IsRandom(p.value) && !idle.MatchString(p.name) && !strings.HasSuffix(strings.ToLower(p.name), "id") && !isUUID(p.value):
			sign = Sign{Doubtful, fmt.Sprintf("it may carry a one-time token (%s)", p.name)}
		}
	}
	return sign
}

func isUUID(text string) bool { return len(text) == 36 && strings.Count(text, "-") == 4 }
