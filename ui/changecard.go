package ui

import (
	"cmp"
	"fmt"
	"image/color"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"pagepair/core/closeup"
	"pagepair/core/report"
	"pagepair/core/result"
	"pagepair/core/store"
	"pagepair/ui/ask"
	"pagepair/ui/control"
	"pagepair/ui/model"
)

// changeCard says what the selected finding is and where, and offers the decisions.
type changeCard struct {
	kit
	review    *model.Review
	view      *model.View
	decisions *model.Decisions

	content fyne.CanvasObject
	scroll  *container.Scroll

	category, title, reach, cause, earlier *control.Text
	decision, places, pages, summary, here *control.Text
	sheet, ignore, technical               *control.Button
	tiles                                  [model.TilesOnCard]*tile
	shown                                  []closeup.Tile
	tileBoxes, values, properties          *fyne.Container
	placeRow, groupRow                     *fyne.Container
	decisionRow, unsteady, ticket          *fyne.Container
	everywhere                             *control.Check

	// of is the edit that it was last filled for.
	of string
}

func newChangeCard(k kit, review *model.Review, view *model.View, decisions *model.Decisions, closeUps *model.CloseUps) *changeCard {
	do := k.do
	c := &changeCard{
		kit: k, review: review, view: view, decisions: decisions,
		category: control.Line("").Faint().Bold(), title: (&control.Text{Lines: 5}).Heading(), reach: (&control.Text{Lines: 2}).In(control.Muted),
		cause: &control.Text{Lines: 14}, earlier: (&control.Text{Lines: 5}).In(theme.ColorNameWarning), decision: &control.Text{Lines: 3}, places: control.Line(""),
		pages: (&control.Text{Lines: 12}).Faint(), summary: (&control.Text{Lines: 8}).Faint(), here: (&control.Text{Lines: 8}).Faint(), tileBoxes: control.Column(6), properties: control.Column(6),
	}
	for i := range c.tiles {
		c.tiles[i] = newTile(closeUps, true, 0)
		c.tileBoxes.Add(control.Tappable(c.tiles[i].content, func() { view.OpenTile(c.shown[i]) }))
	}
	arrows := func(back, forth *action, backIcon, forthIcon fyne.Resource) fyne.CanvasObject {
		return control.Row(0, k.button(back, "", backIcon), k.button(forth, "", forthIcon))
	}
	c.everywhere = control.NewCheck("", func(all bool) { decisions.SetScope(model.Scope(all)) })
	c.groupRow = control.Between(nil, c.everywhere, arrows(do.previousInGroup, do.nextInGroup, theme.NavigateBackIcon(), theme.NavigateNextIcon()))
	c.placeRow = control.Between(nil, control.Inset(0, 4, c.places), arrows(do.previousPlace, do.nextPlace, theme.MoveUpIcon(), theme.MoveDownIcon()))
	c.decisionRow = control.Between(nil, control.Inset(0, 4, c.decision), control.Middle(k.button(do.reopen, "Reopen", nil)))
	keyed := func(a *action, text string, weight control.Weight) *control.Button {
		b := k.button(a, text, nil).With(weight)
		b.Key = a.key.String()
		return b
	}
	c.unsteady = control.Between(nil, control.Paragraph("It also differs between two captures of one site.").In(theme.ColorNameWarning),
		control.Middle(k.button(do.addZone, "Add a zone", nil).With(control.Filled)))
	c.sheet, c.ignore = keyed(do.sheet, "Show all its places", control.Filled), k.button(do.ignoreContent, "Ignore other content…", nil).With(control.Filled)
	c.technical = k.tips.Button("Selector and values", nil, do.technical.tip, do.technical.run)
	c.technical.Leading, c.technical.Key = true, do.technical.key.String()
	c.values = control.Column(6, c.summary, c.here, c.properties)
	c.ticket = control.Even(k.button(do.copyText, "Copy ticket", theme.ContentCopyIcon()), k.button(do.copyPicture, "Copy picture", theme.FileImageIcon()))
	verdicts := control.Even(keyed(do.accept, "Accept", control.Primary), keyed(do.reject, "Reject", control.Filled), keyed(do.exclude, "Exclude", control.Filled))
	c.scroll = container.NewVScroll(control.Inset(8, 10, control.Column(6, control.Column(2, c.category, c.title, c.reach), c.cause, c.earlier, c.unsteady, c.tileBoxes, c.sheet, c.ignore, c.technical, c.values, c.pages)))
	c.content = control.Frame(nil, control.Column(0, control.Rule(), control.Inset(6, 8, control.Column(2, c.decisionRow, c.ticket, c.placeRow, c.groupRow, verdicts))), nil, nil, c.scroll)
	return c
}

func say(line *control.Text, text string) {
	line.SetText(text)
	control.Show(line, text != "")
}

func (c *changeCard) update() {
	change, occurrence, _ := c.view.Selected()
	fold, onPage := c.view.OnFold(), c.view.Centre() == model.ThePanes
	if change.ID != c.of {
		c.of = change.ID
		c.scroll.ScrollToTop()
	}
	if fold {
		c.describeFold(c.view.Fold())
	} else {
		c.describe(change)
	}
	if say(c.pages, ""); !onPage && !fold {
		say(c.pages, strings.Join(report.Pages(change.Group.Places), "\n"))
	}
	c.showTiles(onPage)
	c.showValues(change, !fold)
	control.Show(c.unsteady, !fold && change.Unsteady && c.do.addZone.can())
	control.Show(c.ignore, c.do.ignoreContent.can())

	control.Show(c.placeRow, onPage && len(change.Places) > 1)
	c.places.SetText(fmt.Sprintf("Place %d of %d on this page", occurrence+1, len(change.Places)))
	control.Show(c.groupRow, onPage && len(change.Group.Pages) > 1)
	c.everywhere.Text = "Decide everywhere"
	if reach := len(c.decisions.Reach(change, model.WholeGroup)); reach < len(change.Group.Pages) {
		c.everywhere.Text = fmt.Sprintf("Decide on %d of %d", reach, len(change.Group.Pages))
	}
	c.everywhere.Checked = c.decisions.Scope() == model.WholeGroup
	control.Show(c.decisionRow, !fold && change.Decision.Verdict != "")
	control.Show(c.ticket, !fold && change.Decision.Verdict == store.Rejected)
	c.decision.Text, c.decision.Colour = describeDecision(change.Decision), theme.ColorNameSuccess
	if change.Decision.Verdict == store.Rejected {
		c.decision.Colour = theme.ColorNameError
	}
	c.content.Refresh()
}

func (c *changeCard) describe(change model.Change) {
	g, cause, earlier := change.Group, "", ""
	if g.CausedBy != nil {
		cause = "Caused by: " + report.OneLine(g.CausedBy.Title)
	}
	for _, damage := range c.review.DamageBy(change.ID) {
		cause = cmp.Or(cause, "It caused damage:") + "\n• " + report.OneLine(damage.Edit.Title)
	}
	if before := change.RejectedBefore; before != nil {
		earlier = "It has changed since it was " + describeRuling("rejected", *before)
	} else if elsewhere := g.Rejection(); elsewhere != nil && !change.Rejected {
		earlier = "On another page it was " + describeRuling("rejected", *elsewhere)
	} else if change.AcceptedBefore != nil {
		earlier = "Needs a new look: " + report.Lapsed(*change.AcceptedBefore)
	}
	c.category.Text, c.category.Colour = strings.ToUpper(strings.TrimSuffix(report.Heading(g.Finding)+" · "+string(g.Standing()), " · ")), control.Muted
	if g.Category == result.Broken {
		c.category.Colour = theme.ColorNameError
	}
	say(c.title, report.OneLine(titleOf(g.Finding)))
	say(c.reach, c.review.Overview().Naming.Reach(g.Places))
	say(c.cause, cause)
	say(c.earlier, report.OneLine(earlier))
}

func (c *changeCard) describeFold(fold model.Row) {
	var titles []string
	for _, g := range fold.Groups {
		titles = append(titles, "• "+report.OneLine(g.Edit.Title))
	}
	c.category.Text, c.category.Colour = strings.ToUpper(report.Heading(fold.Groups[0].Finding)), control.Muted
	say(c.title, foldTitle(fold))
	say(c.reach, "One key accepts them all. Click a close-up to decide on one.")
	say(c.cause, strings.Join(titles, "\n"))
	say(c.earlier, "")
}

// showTiles shows a few places side by side with the panes. More need the sheet.
func (c *changeCard) showTiles(onPage bool) {
	all := c.view.Sheet()
	if c.shown = nil; onPage && len(all) <= model.TilesOnCard && slices.ContainsFunc(all, func(t closeup.Tile) bool { return !changedSize(t.Place).IsZero() }) {
		c.shown = all
	}
	for i, t := range c.tiles {
		if control.Show(c.tileBoxes.Objects[i], i < len(c.shown)); i < len(c.shown) {
			t.height = tileHeight(c.shown, 56, 130/float32(len(c.shown)))
			t.present(c.shown[i], c.review.Overview().Naming.Pair(c.shown[i].Pair))
		}
	}
	control.Show(c.tileBoxes, c.shown != nil)
	control.Show(c.reach, c.shown == nil) // their captions say where
	control.Show(c.sheet, onPage && len(all) > model.TilesOnCard)
}

// showValues is what a developer needs, and a tester only on asking.
func (c *changeCard) showValues(change model.Change, offered bool) {
	edit, here, open := change.Group.Edit, "", c.view.Display().Technical
	if change.Summary != edit.Summary && change.Summary != edit.Title {
		here = "Here: " + change.Summary
	}
	say(c.summary, report.OneLine(report.Detail(edit)))
	say(c.here, report.OneLine(here))
	control.Replace(c.properties, propertyRows(change.Cause)...)
	offered = offered && (c.summary.Visible() || here != "" || len(c.properties.Objects) > 0)
	if c.technical.Icon = theme.MenuExpandIcon(); open {
		c.technical.Icon = theme.MenuDropDownIcon()
	}
	// What went wrong on the way to a page has no selector and no values, and may say what to do.
	plain := change.Oracle == result.Path
	control.Show(c.technical, offered && !plain)
	control.Show(c.values, offered && (open || plain))
}

func describeDecision(d store.Decision) string {
	return ask.Sentence(report.OneLine(describeRuling(string(d.Verdict), result.Ruling{By: d.By, When: d.When, Note: d.Note})))
}

func describeRuling(verdict string, r result.Ruling) string {
	text := verdict + " "
	if r.By != "" {
		text += "by " + r.By + " "
	}
	if text += "on " + r.When.Local().Format("2 Jan 2006"); r.Note != "" {
		text += ": " + r.Note
	}
	return text
}

func propertyRows(cause *result.Cause) []fyne.CanvasObject {
	const most = 12
	if cause == nil {
		return nil
	}
	value := func(lead, text string) fyne.CanvasObject {
		words := control.Column(0, &control.Text{Text: lead + cmp.Or(report.OneLine(text), "(none)"), Lines: 6})
		ink := color.NRGBA{A: 0xff}
		if _, err := fmt.Sscanf(text+"|", "rgb(%d, %d, %d)|", &ink.R, &ink.G, &ink.B); err != nil {
			return words
		}
		swatch := &canvas.Rectangle{FillColor: ink, StrokeColor: theme.Color(theme.ColorNameInputBorder), StrokeWidth: 1, CornerRadius: 3}
		swatch.SetMinSize(fyne.NewSquareSize(14))
		return control.Row(6, control.Label(fmt.Sprintf("%s#%02x%02x%02x", lead, ink.R, ink.G, ink.B)), control.Middle(swatch))
	}
	var rows []fyne.CanvasObject
	for p := range slices.Values(cause.Properties[:min(len(cause.Properties), most)]) {
		rows = append(rows, control.Column(0, control.Line(p.Name).Faint(), control.Even(value("", p.Production), value("→ ", p.Staging))))
	}
	if more := len(cause.Properties) - most; more > 0 {
		rows = append(rows, control.Line(fmt.Sprintf("and %d more", more)).Faint())
	}
	return rows
}
