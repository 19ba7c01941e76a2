package handover

import (
	"bytes"
	"compress/gzip"
	"debug/elf"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"pagepair/core/atomicfile"
)

const (
	// program is where the job puts pagepair, from the repository's top.
	program = ".pagepair/pagepair"
	// staticBuild is the name under which the build for CI is shipped beside the others.
	staticBuild = "pagepair-linux-amd64"
)

// aptInstall works as root in a container and through sudo on a hosted runner.
func aptInstall(packages string) string {
	return fmt.Sprintf(`$(command -v sudo) sh -c 'apt-get update -qq && apt-get install -y -qq --no-install-recommends %s'`, packages)
}

// addProgram returns the shell commands that give the job its pagepair. There is
// no public download, so without an address the program goes into the repository,
// packed, which also spares it the executable bit that Windows cannot commit.
func (e *exporter) addProgram(location string) ([]string, error) {
	ready := "chmod +x " + program
	if strings.Contains(location, "://") {
		if u := webAddress(location); u == nil || u.User != nil {
			return nil, errors.New("the program's address must start with https:// and hold no password; give a file instead to have it copied")
		}
		return []string{
			"command -v curl || " + aptInstall("curl ca-certificates"),
			"curl --fail --silent --show-error --location --globoff --create-dirs --output " + program + " " + shellText(location), ready,
		}, nil
	}
	if location == "" {
		self, err := os.Executable()
		if err != nil {
			return nil, err
		}
		location = filepath.Join(filepath.Dir(self), staticBuild)
		if _, err := os.Stat(location); err != nil {
			location = self
		}
	}
	data, err := os.ReadFile(location)
	if err != nil {
		return nil, fmt.Errorf("cannot read %s: %w; give the path or address of %s", location, atomicfile.Cause(err), staticBuild)
	}
	executable, err := elf.NewFile(bytes.NewReader(data))
	if err != nil || executable.Machine != elf.EM_X86_64 && executable.Machine != elf.EM_AARCH64 {
		return nil, fmt.Errorf(`%s does not run on CI's Linux; give the path or address of %s (--binary), which "make static" builds`, location, staticBuild)
	}
	commands := []string{"gunzip -c " + program + ".gz > " + program, ready}
	if executable.Machine == elf.EM_AARCH64 {
		e.Notes = append(e.Notes, "The program is built for Arm. Choose an Arm runner in the CI file, or export again with "+staticBuild+".")
	}
	if libraries, _ := executable.ImportedLibraries(); strings.Contains(strings.Join(libraries, " "), "libGL") {
		commands = append(commands, program+" --version || "+aptInstall("libgl1 libx11-6 libxcursor1 libxrandr2 libxinerama1 libxi6 libxxf86vm1"))
		e.Notes = append(e.Notes, "This build has the window, so the job installs its libraries. Export with "+staticBuild+" to spare that.")
	}
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	_, err = w.Write(data)
	return commands, errors.Join(err, w.Close(), e.write(program+".gz", packed.Bytes()))
}
