package markup

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/kballard/go-shellquote"

	"pagepair/core/program"
)

// CommandTimeout is how long a user's command may take on one response.
const CommandTimeout = 10 * time.Second

// Command is a user's oracle: a program, with its arguments, that filters
// standard input to standard output.
type Command []string

// ParseCommand splits a line as a shell would, but expands nothing.
func ParseCommand(text string) (Command, error) { return parseCommand(text, runtime.GOOS) }

func parseCommand(text, system string) (Command, error) {
	// On Windows a backslash is part of a path, unless a double quote follows. No argument can hold a NUL.
	if system == "windows" {
		text = strings.NewReplacer(`\"`, `\"`, `\`, "\x00").Replace(text)
	}
	words, err := shellquote.Split(text)
	for i := range words {
		words[i] = strings.ReplaceAll(words[i], "\x00", `\`)
	}
	if err != nil {
		return nil, errors.New("the command has a quote that is not closed")
	}
	if len(words) == 0 {
		return nil, errors.New(`the command is empty; write a filter such as "grep -o 'href=[^ >]*'"`)
	}
	for _, operator := range []string{"|", "||", "&&", ";", "<", ">", ">>"} {
		if slices.Contains(words, operator) && slices.Contains(strings.Fields(text), operator) {
			return nil, fmt.Errorf("commands run with no shell, so %s has no meaning; put the pipeline in a script and name that", operator)
		}
	}
	return words, nil
}

// cappedBuffer ends the command once it has written too much.
type cappedBuffer struct {
	data []byte
	full func()
}

func (b *cappedBuffer) Write(data []byte) (int, error) {
	if len(b.data)+len(data) > MaxBytes {
		b.full()
		return 0, ErrTooLarge
	}
	b.data = append(b.data, data...)
	return len(data), nil
}

// Run filters the input, in the folder dir. Only call it with the user's consent.
func (c Command) Run(ctx context.Context, dir, input string) (string, error) {
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	ctx, cancel := context.WithTimeoutCause(ctx, CommandTimeout, fmt.Errorf("it did not end within the limit of %v", CommandTimeout))
	defer cancel()
	out := &cappedBuffer{full: func() { stop(errors.New("it wrote more than the limit of 32 MB")) }}
	complaint := &cappedBuffer{full: out.full}
	cmd := program.Command(ctx, c[0], c[1:]...)
	cmd.Dir, cmd.Stdin, cmd.Stdout, cmd.Stderr = dir, strings.NewReader(input), out, complaint
	cmd.WaitDelay = time.Second // a child of the command may hold its output open
	err := cmd.Run()
	exit, exited := errors.AsType[*exec.ExitError](err)
	switch {
	case ctx.Err() != nil:
		err = context.Cause(ctx)
	case err == nil, exited && exit.ExitCode() == 1 && isGrep(c[0]):
		return strings.ToValidUTF8(strings.ReplaceAll(string(out.data), "\r\n", "\n"), "\uFFFD"), nil
	case len(complaint.data) > 0:
		lines := bytes.Split(bytes.TrimSpace(complaint.data), []byte("\n"))
		err = fmt.Errorf("%w: %.200s", err, lines[len(lines)-1])
	}
	return "", fmt.Errorf("the command %s failed (%w); try it by itself on a saved page", c[0], err)
}

// isGrep knows the filters for which exit code 1 only says that nothing matched.
func isGrep(path string) bool {
	name := strings.TrimSuffix(strings.ToLower(filepath.Base(path)), ".exe")
	return strings.HasSuffix(name, "grep") || name == "rg" || name == "findstr"
}
