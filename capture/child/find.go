package child

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
)

// Program is where to look for a program, and what to say if it is not there.
type Program struct {
	Name string
	// Variable names the environment variable that overrides Places.
	Variable string
	// Overruled is set if that variable names another program.
	Overruled bool
	// Places are paths, or names to look up on PATH.
	Places  []string
	Install string
}

// Find returns the program's path.
func (p Program) Find() (string, error) {
	if chosen := os.Getenv(p.Variable); chosen != "" && !p.Overruled {
		path, err := exec.LookPath(chosen)
		if err != nil {
			return "", fmt.Errorf("%s is %q, which is not a program; point it at %s, or unset it", p.Variable, chosen, p.Name)
		}
		return path, nil
	}
	for _, place := range p.Places {
		if path, err := exec.LookPath(place); err == nil {
			return path, nil
		}
	}
	return "", &MissingError{p}
}

// MissingError is a program that is not installed.
type MissingError struct{ Program }

func (e *MissingError) Error() string {
	return fmt.Sprintf("no browser was found to capture pages with (%s); %s, or set %s to its program. Stored screenshots can be compared without one", e.Name, e.Install, e.Variable)
}

// Installed lists a program's possible paths under the folders where Windows or macOS keeps applications.
func Installed(program string) (paths []string) {
	roots := []string{"/Applications", os.Getenv("HOME") + "/Applications"}
	if runtime.GOOS == "windows" {
		roots = []string{os.Getenv("ProgramFiles"), os.Getenv("ProgramFiles(x86)"), os.Getenv("LocalAppData")}
	}
	for _, root := range roots {
		if filepath.IsAbs(root) {
			paths = append(paths, filepath.Join(root, program))
		}
	}
	return paths
}
