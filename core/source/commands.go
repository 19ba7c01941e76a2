package source

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"

	"pagepair/core/markup"
	"pagepair/core/result"
	"pagepair/core/store"
	"pagepair/core/verdict"
)

// CommandsError says that a project's commands would decide, but may not run.
type CommandsError struct{ Names []result.Oracle }

func (e *CommandsError) Error() string {
	return fmt.Sprintf("the project's own oracles %s run commands on this computer; read them under custom_oracles, and if you trust them add --allow-commands", e.Names)
}

// CheckCommands keeps a run from passing for want of an oracle that decides.
func (e *Env) CheckCommands(kind result.PairKind) error {
	var deciding []result.Oracle
	for _, custom := range e.App.CustomOracles {
		switch name := result.Oracle(custom.Name); {
		case e.AllowCommands:
		case e.App.Decides(kind, name):
			deciding = append(deciding, name)
		default:
			e.Progress.Warn(fmt.Sprintf("the command of the oracle %s was not run; --allow-commands lets it", name))
		}
	}
	if deciding != nil {
		return &CommandsError{deciding}
	}
	return nil
}

// runCommands runs the users' commands on sources that differ, and stores their output.
// It returns an error only if the run folder cannot be written.
func (e *Env) runCommands(ctx context.Context, rules verdict.Rules, pair *result.Pair, s *verdict.Sources) error {
	if !e.AllowCommands || len(e.App.CustomOracles) == 0 || s[0].Type == "" || s[1].Type == "" || s[0].Source == s[1].Source || pair.Error != "" || pair.Skipped != "" {
		return nil
	}
	inputs, unparsed := s.Under(rules).Inputs()
	for _, custom := range e.App.CustomOracles {
		oracle := result.Oracle(custom.Name)
		command, err := markup.ParseCommand(custom.Value)
		for i, side := range pair.Sides() {
			var output string
			if err = cmp.Or(err, unparsed); err == nil {
				output, err = command.Run(ctx, e.Dir, inputs[i])
			}
			if err != nil {
				commandFailed(pair, oracle, rules.Decides(oracle), err)
				break
			}
			output = e.Secrets.Text(output)
			s[i].Filtered = with(s[i].Filtered, oracle, output)
			if e.Folder != nil {
				name, err := e.Folder.Put(pair.Name, ".txt.gz", store.Pack([]byte(output)))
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

func commandFailed(pair *result.Pair, oracle result.Oracle, decides bool, err error) {
	message := fmt.Sprintf("the %s oracle: %v", oracle, err)
	if decides {
		verdict.Fail(pair, message)
		return
	}
	for _, side := range pair.Sides() {
		side.Warnings = append(slices.Clone(side.Warnings), message)
	}
}
