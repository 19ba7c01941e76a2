package ui

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strings"
	"time"

	"pagepair/core/project"
	"pagepair/ui/ask"
	"pagepair/ui/control"
)

// watchFiles looks at the open files each second, until ctx ends. Unlike the
// system's notifications, looking also works on a network drive.
func (t *tasks) watchFiles(ctx context.Context) {
	time.AfterFunc(time.Second, func() {
		if ctx.Err() != nil {
			return
		}
		t.options.Dispatch(func() {
			// A dialog may hold a copy of the settings, and would put that back.
			if ctx.Err() == nil && t.ask.Top() == nil {
				t.followFiles()
			}
			t.watchFiles(ctx)
		})
	})
}

// followFiles tells the tester what others have done to the open files.
func (t *tasks) followFiles() {
	if err := t.model.Storage.Refresh(); err != nil {
		if !t.settle(err, nil) {
			t.ask.Tell("A file was edited outside this window", "It cannot be read now, so the window goes on with what it had and leaves the file alone. "+
				"Mend it in your editor, and the window will take it in.\n\n"+err.Error())
		}
		return
	}
	replaced, ours := t.model.Storage.Replaced()
	if !replaced {
		return
	}
	title, next := "There is a newer run", ask.Answer{Label: "Show the newer run", Do: t.model.Storage.ShowLastRun}
	text := "This project was run again outside this window."
	if !ours {
		title, next = "Another run has replaced this one", ask.Answer{Label: "Capture again", Do: func() error { t.capture(); return nil }}
		text = "Another project was run into this project's output folder."
	}
	t.ask.Show(&ask.Dialog{
		Title: title, Dismiss: "Not now", Answers: []ask.Answer{next},
		Body: control.Paragraph(text + " Pictures of the run that you see may be gone. Your decisions and zones are kept."),
	})
}

// settle asks whose settings hold if err is a conflict, and reports whether it is.
// It then goes on if then is not nil.
func (t *tasks) settle(err error, then func()) bool {
	conflict, ok := errors.AsType[*project.Conflict](err)
	if !ok {
		return false
	}
	answer := func(label string, prefer project.Preference) ask.Answer {
		return ask.Answer{Label: label, Do: func() error {
			err := t.model.Storage.Resolve(prefer)
			if err == nil && then != nil {
				then()
			}
			return err
		}}
	}
	t.ask.Show(&ask.Dialog{
		Title: filepath.Base(conflict.Path) + " was edited outside this window", Width: 560, Dismiss: "Decide later",
		Body: control.Paragraph(fmt.Sprintf("You and the file have both changed: %s. Which should hold there? All other edits of both are kept. "+
			"Until you choose, the file is left as it is.", strings.Join(conflict.Keys, ", "))),
		// Enter gives the last answer, and must not overwrite someone's edit.
		Answers: []ask.Answer{answer("Keep mine", project.PreferDocument), answer("Take the file's", project.PreferFile)},
	})
	return true
}
