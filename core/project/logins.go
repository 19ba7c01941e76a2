package project

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"gopkg.in/yaml.v3"

	"pagepair/core/browser"
	"pagepair/core/result"
)

// Logins is one login for both sides, or one for each. Any may be nil.
type Logins struct{ Both, Production, Staging *browser.Login }

// For is a side's login, or nil.
func (l Logins) For(side result.SideName) *browser.Login {
	if side == result.Staging {
		return cmp.Or(l.Staging, l.Both)
	}
	return cmp.Or(l.Production, l.Both)
}

// Any reports whether some side signs in.
func (l Logins) Any() bool { return l != Logins{} }

// each passes on the logins that are set, with what their keys and the names of their secrets start with.
func (l Logins) each(key, name string, do func(login *browser.Login, key, name string)) {
	for i, login := range []*browser.Login{l.Both, l.Production, l.Staging} {
		if side := []string{"", ".production", ".staging"}[i]; login != nil {
			do(login, key+side, name+side)
		}
	}
}

func (l Logins) clone() Logins {
	for _, login := range []**browser.Login{&l.Both, &l.Production, &l.Staging} {
		if *login != nil {
			*login = new(**login)
			(*login).Fields, (*login).Steps = slices.Clone((*login).Fields), slices.Clone((*login).Steps)
		}
	}
	return l
}

// Role is somebody whose pages are compared. One with no login is a guest.
type Role struct {
	Name  string
	Login Logins
}

// Guest is the role that every project has.
const Guest = "guest"

// LoginOf is how a role signs in. The empty one has the project's login.
func (a App) LoginOf(role string) Logins {
	if role == "" {
		return a.Login
	}
	if i := a.roleIndex(role); i >= 0 {
		return a.Roles[i].Login
	}
	return Logins{}
}

func (a App) roleIndex(name string) int {
	return slices.IndexFunc(a.Roles, func(r Role) bool { return strings.EqualFold(r.Name, name) })
}

// SetLogin gives a role its login, and adds the role if it is new.
func (a *App) SetLogin(role string, login Logins) {
	if i := a.roleIndex(role); role == "" {
		a.Login = login
	} else if i >= 0 {
		a.Roles[i].Login = login
	} else {
		a.Roles = append(a.Roles, Role{role, login})
	}
}

// RoleNames are those that an item may have.
func (a App) RoleNames() (names []string) {
	for _, r := range a.Roles {
		names = append(names, r.Name)
	}
	if a.roleIndex(Guest) < 0 {
		names = append(names, Guest)
	}
	return names
}

// WithoutAccess leaves out every way of getting in.
func (a App) WithoutAccess() App {
	a.Auth, a.Login, a.Roles = SideAuth{}, Logins{}, slices.Clone(a.Roles)
	for i := range a.Roles {
		a.Roles[i].Login = Logins{}
	}
	return a
}

func (a App) eachLogin(do func(login *browser.Login, key, name string)) {
	a.Login.each("login", "LOGIN", do)
	for i, r := range a.Roles {
		r.Login.each(item("roles", i)+".login", "LOGIN_"+r.Name, do)
	}
}

var login = optional(object(block,
	key("path", text, func(l *browser.Login) *string { return &l.Path }),
	key("steps", list(block, step), func(l *browser.Login) *[]browser.Step { return &l.Steps }),
	key("fields", namedValues, func(l *browser.Login) *[]browser.Pair { return &l.Fields }),
	key("submit", text, func(l *browser.Login) *string { return &l.Submit }),
	key("expect", text, func(l *browser.Login) *string { return &l.Expect }),
))

var sideLogins = object(block,
	key("production", login, func(l *Logins) **browser.Login { return &l.Production }),
	key("staging", login, func(l *Logins) **browser.Login { return &l.Staging }),
)

var logins = codec[Logins]{
	read: func(p place) Logins {
		for name := range entries(p.node) {
			if nearest(name.Value, []string{"production", "staging"}) != "" {
				return sideLogins.read(p)
			}
		}
		return Logins{Both: login.read(p)}
	},
	write: func(l Logins) *yaml.Node { return cmp.Or(login.write(l.Both), sideLogins.write(l)) },
}

var role = object(block, key("login", logins, func(r *Role) *Logins { return &r.Login }))

var roles = codec[[]Role]{
	read: func(p place) (all []Role) {
		if p.node.Kind != yaml.MappingNode {
			p.fail("roles takes names with their logins, such as {editor: {login: …}}")
		}
		for name, node := range entries(p.node) {
			var r Role
			at := p.child(strconv.Itoa(len(all)), node)
			if !at.empty() {
				r = role.read(at)
			}
			r.Name = text.read(at.at(name))
			all = append(all, r)
		}
		return all
	},
	write: func(all []Role) *yaml.Node {
		if len(all) == 0 {
			return nil
		}
		out := mapping(block)
		for _, r := range all {
			out.Content = append(out.Content, textNode(r.Name), cmp.Or(role.write(r), mapping(flow)))
		}
		return out
	},
}

func (c *checker) logins(a App) {
	a.eachLogin(func(l *browser.Login, key, _ string) {
		c.require(l.Path != "", key+".path", "login needs the path of the sign-in page, such as /login")
		c.require(len(l.Fields)+len(l.Steps) > 0, key+".fields", `login needs the fields to fill, with the selectors in quotes: {"#user": qa, "#pass": "${QA_PASSWORD}"}`)
		c.steps(key+".steps", l.Steps, browser.Shot, browser.Upload, browser.Go)
		for i, f := range l.Fields {
			c.note(item(key+".fields", i), targetMistake(f.Name))
		}
		if l.Submit != "" {
			c.note(key+".submit", targetMistake(l.Submit))
		}
		if l.Expect != "" {
			c.note(key+".expect", targetMistake(l.Expect))
		}
	})
	for i, r := range a.Roles {
		c.require(r.Name != "", item("roles", i), "a role needs a name, such as editor")
		c.require(a.roleIndex(r.Name) == i, item("roles", i), "the role %q is listed twice; keep one", r.Name)
	}
}

func (a App) loginSlots() (slots []slot) {
	a.eachLogin(func(l *browser.Login, key, name string) {
		slots = append(slots, slot{key + ".path", &l.Path, address, name})
		var filled []slot
		for i := range l.Steps {
			if s := &l.Steps[i]; fills(s.Action) {
				filled = append(filled, slot{key: item(key+".steps", i), text: &s.Value, name: s.Selector})
			}
		}
		for i := range l.Fields {
			filled = append(filled, slot{key: item(key+".fields", i), text: &l.Fields[i].Value, name: l.Fields[i].Name})
		}
		named := slices.ContainsFunc(filled, func(s slot) bool { return secretWord.MatchString(s.name) })
		for i, s := range filled {
			// If no selector gives the password away, any field but the user's may be it.
			s.kind = privateOrSecret(secretWord.MatchString(s.name) || !named && (i > 0 || len(filled) == 1))
			s.name = name + "_" + shortName(s.name)
			slots = append(slots, s)
		}
	})
	return slots
}

// Uses says in a tester's words what the ${NAMES} of the logins are for.
func (a App) Uses() map[string]string {
	uses := map[string]string{}
	for _, r := range append([]Role{{Login: a.Login}}, a.Roles...) {
		r.Login.each("", "", func(l *browser.Login, side, _ string) {
			for _, step := range l.AllSteps() {
				words := "the “" + shortName(step.Selector) + "”"
				if r.Name != "" {
					words += " of " + r.Name
				}
				for _, name := range namesIn(step.Value) {
					uses[name] = words + strings.Replace(side, ".", " on ", 1)
				}
			}
		})
	}
	return uses
}
