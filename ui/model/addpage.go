package model

import (
	"errors"
	"slices"
	"strings"

	"pagepair/core/crawl"
	"pagepair/core/project"
)

// AddPage lists a page by its path or address, beside those that the project has or finds. role may be empty.
func (d *Document) AddPage(typed, role string) error {
	if strings.TrimSpace(typed) == "" {
		return errors.New("write the page's path, such as /cart")
	}
	name, err := d.NameOf(typed)
	if err != nil {
		return err
	}
	page := project.Page{Path: project.Escape(name), Role: role}
	if slices.ContainsFunc(d.App().Pages, func(p project.Page) bool { return p.Path == page.Path && p.Role == role && len(p.Steps) == 0 }) {
		return errors.New("the project already lists " + name)
	}
	if role == "" && !d.App().Lists(name) {
		d.ListAsPages([]string{name})
	} else {
		d.Edit("Add 1 page", func(app *project.App) { *app = app.WithPage(page, "") })
	}
	d.events.Say("Added " + name + ". The next capture compares it.")
	return nil
}

// NameOf reads a page's path or address.
func (d *Document) NameOf(typed string) (string, error) {
	var bases []crawl.Base
	for _, address := range []string{d.App().URL, d.App().StagingURL} {
		if base, err := crawl.ParseBase(address); err == nil {
			bases = append(bases, base)
		}
	}
	return crawl.Listed(typed, bases...)
}
