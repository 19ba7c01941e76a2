package run

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"

	"pagepair/core/atomicfile"
	"pagepair/core/markup"
	"pagepair/core/project"
	"pagepair/core/replay"
	"pagepair/core/result"
	"pagepair/core/zone"
)

// Sources are both sides' responses, as the HTML oracles read them.
type Sources [2]markup.Response

func sidesOf(pair *result.Pair) [2]*result.Side {
	return [2]*result.Side{&pair.Production, &pair.Staging}
}

// ReadSources reads them from the run folder dir. It returns nil for a pair that has none.
func ReadSources(dir string, pair result.Pair) (*Sources, error) {
	if pair.Production.HTML == "" && pair.Staging.HTML == "" {
		return nil, nil
	}
	var s Sources
	for i, side := range sidesOf(&pair) {
		if dir == "" && side.HTML != "" {
			var err error
			if s[i], err = readResponse(side.HTML); err != nil {
				return nil, err
			}
		} else {
			source, err := readPacked(dir, side.HTML)
			if err != nil {
				return nil, err
			}
			s[i] = markup.Response{Source: plainEnds(source), Type: side.ContentType}
		}
		s[i].Base, s[i].Filtered = side.Base, map[result.Oracle]string{}
		for oracle, name := range side.Filtered {
			output, err := readPacked(dir, name)
			if err != nil {
				return nil, err
			}
			s[i].Filtered[oracle] = string(output)
		}
	}
	return &s, nil
}

func plainEnds(source []byte) string { return strings.ReplaceAll(string(source), "\r\n", "\n") }

// readResponse reads a saved response, whose type its name or content gives.
func readResponse(path string) (markup.Response, error) {
	file, err := os.Open(path)
	var body []byte
	if err == nil {
		defer file.Close()
		var info os.FileInfo
		if info, err = file.Stat(); err == nil {
			body, err = markup.Read(file, info.Size())
		}
	}
	if err != nil {
		return markup.Response{}, fmt.Errorf("%s: %w", path, atomicfile.Cause(err))
	}
	return markup.Decode(body, markup.TypeOf(path)), nil
}

// Under puts the sources under the zones and patterns that app has for the pair.
func (s *Sources) Under(app project.App, pair result.Pair) *markup.Pair {
	return markup.NewPair(s[0], s[1], markupRules(app, pair))
}

// sourceSettings spells all settings that weigh depends on.
func sourceSettings(app project.App, pair result.Pair) string {
	rules := markupRules(app, pair)
	return fmt.Sprintf("%q %q %q %q %q %q", rules.Exclude, rules.Include, app.Attributes, app.IgnoreText, ForPair(app, pair).Oracles, app.AllOracles())
}

func markupRules(app project.App, pair result.Pair) markup.Rules {
	selectors := func(zones []zone.Zone) (list []string) {
		for _, z := range zones {
			if z.Selector != "" && z.AppliesTo(pair.Name, pair.Viewport[0]) {
				list = append(list, z.Selector)
			}
		}
		return list
	}
	return markup.Rules{Exclude: slices.Concat(selectors(app.Exclude), app.Hide), Include: selectors(app.Include), Attributes: app.Attributes, Patterns: patternsOf(app)}
}

func patternsOf(app project.App) (patterns []*regexp.Regexp) {
	for _, text := range app.IgnoreText {
		if pattern, err := regexp.Compile(text); err == nil { // the project's check names a bad one
			patterns = append(patterns, pattern)
		}
	}
	return patterns
}

// sourceOracles lists the project's HTML oracles.
func sourceOracles(app project.App) []result.Oracle {
	return slices.DeleteFunc(app.AllOracles(), func(o result.Oracle) bool { return !o.ReadsSource() })
}

// forgetSources takes back what the HTML oracles said of a pair, also that one of
// them could not judge it. It shares no list with the pair as it was.
func forgetSources(pair *result.Pair) {
	opinions := map[result.Oracle]result.Status{}
	for oracle, status := range pair.Oracles {
		if !oracle.ReadsSource() {
			opinions[oracle] = status
		} else if status == result.Error {
			pair.Status, pair.Error = result.Same, ""
		}
	}
	pair.Oracles = opinions
	pair.Changes = slices.DeleteFunc(slices.Clone(pair.Changes), func(c result.Change) bool {
		return c.Oracle.ReadsSource() || pair.Kind == result.Response
	})
}

// weigh records every HTML oracle's opinion, and the changes of those that decide.
// s is nil if the pair has no source. The pair's status is left to record.
func weigh(pair *result.Pair, s *Sources, app project.App) {
	if pair.Kind != result.Sites && pair.Kind != result.Response {
		return
	}
	app = ForPair(app, *pair)
	if forgetSources(pair); pair.Error != "" || pair.Status == result.Skipped {
		return
	}
	if pair.Kind == result.Response {
		weighPath(pair, app)
	}
	// The many differences from an error page or a redirect would bury the finding that matters.
	worthListing := pixelsCount(*pair) && (len(pair.Changes) == 0 || !replay.IsRedirect(pair.Production.HTTPStatus) && !replay.IsRedirect(pair.Staging.HTTPStatus))
	var both *markup.Pair
	if s != nil && s[0].Type != "" && s[1].Type != "" {
		both = s.Under(app, *pair)
	}
	for _, oracle := range sourceOracles(app) {
		decides := worthListing && app.Decides(pair.Kind, oracle)
		differs, err := false, errNoSource
		if both != nil {
			differs, err = both.Differs(oracle)
		}
		if differs && decides {
			var changes []result.Change
			changes, err = both.Changes(oracle)
			pair.Changes = append(pair.Changes, changes...)
		}
		switch {
		case err != nil && decides:
			pair.Oracles[oracle] = result.Error
			fail(pair, cmp.Or(pair.Error, fmt.Sprintf("the %s oracle cannot judge: %v", oracle, err)))
		case err != nil:
			pair.Oracles[oracle] = result.Skipped
		case differs:
			pair.Oracles[oracle] = result.Different
		default:
			pair.Oracles[oracle] = result.Same
		}
	}
}

var errNoSource = errors.New("a side has no source; capture it again in Chrome, or let pixels decide")

// CommandsError says that a project's commands would decide, but may not run.
type CommandsError struct{ Names []result.Oracle }

func (e *CommandsError) Error() string {
	return fmt.Sprintf("the project's own oracles %s run commands on this computer; read them under custom_oracles, and if you trust them add --allow-commands", e.Names)
}

// checkCommands keeps a run from passing for want of an oracle that decides.
func (p *pipeline) checkCommands(kind result.PairKind) error {
	var deciding []result.Oracle
	for _, custom := range p.app.CustomOracles {
		switch name := result.Oracle(custom.Name); {
		case p.AllowCommands:
		case p.app.Decides(kind, name):
			deciding = append(deciding, name)
		default:
			p.warn(fmt.Sprintf("the command of the oracle %s was not run; --allow-commands lets it", name))
		}
	}
	if deciding != nil {
		return &CommandsError{deciding}
	}
	return nil
}

// filter runs the users' commands on sources that differ, and stores their output.
// It returns an error only if the run folder cannot be written.
func (p *pipeline) filter(ctx context.Context, pair *result.Pair, s *Sources) error {
	if !p.AllowCommands || len(p.app.CustomOracles) == 0 || s[0].Type == "" || s[1].Type == "" || s[0].Source == s[1].Source || pair.Error != "" {
		return nil
	}
	inputs, unparsed := s.Under(p.app, *pair).Inputs()
	for _, custom := range p.app.CustomOracles {
		oracle := result.Oracle(custom.Name)
		command, err := markup.ParseCommand(custom.Value)
		for i, side := range sidesOf(pair) {
			var output string
			if err = cmp.Or(err, unparsed); err == nil {
				output, err = command.Run(ctx, p.Dir, inputs[i])
			}
			if err != nil {
				p.commandFailed(pair, oracle, err)
				break
			}
			output = p.secrets.Text(output)
			s[i].Filtered = with(s[i].Filtered, oracle, output)
			if p.folder != nil {
				name, err := p.folder.Put(pair.Name, ".txt.gz", compress([]byte(output)))
				if err != nil {
					return err
				}
				side.Filtered = with(side.Filtered, oracle, name)
			}
		}
	}
	return nil
}

func with(outputs map[result.Oracle]string, oracle result.Oracle, output string) map[result.Oracle]string {
	next := map[result.Oracle]string{oracle: output}
	maps.Copy(next, outputs)
	return next
}

func (p *pipeline) commandFailed(pair *result.Pair, oracle result.Oracle, err error) {
	message := fmt.Sprintf("the %s oracle: %v", oracle, err)
	if p.app.Decides(pair.Kind, oracle) {
		fail(pair, message)
		return
	}
	for _, side := range sidesOf(pair) {
		side.Warnings = append(slices.Clone(side.Warnings), message)
	}
}

// weighCaptured gives a pair of captured pages to the HTML oracles. It returns an
// error only if the run folder cannot be written.
func (c comparer) weighCaptured(ctx context.Context, pair *result.Pair, shots ...shot) error {
	var s Sources
	bases := c.bases()
	for i, side := range sidesOf(pair) {
		if shots[i].err == nil && len(shots[i].HTML) > 0 {
			side.Base, side.ContentType = c.secrets.Text(bases[i*(len(bases)-1)].Root()), "text/html"
			s[i] = markup.Response{Source: plainEnds(shots[i].HTML), Type: side.ContentType, Base: side.Base}
		}
	}
	err := c.filter(ctx, pair, &s)
	weigh(pair, &s, c.app)
	return err
}
