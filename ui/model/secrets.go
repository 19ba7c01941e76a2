package model

import (
	"maps"
	"os"
	"slices"
	"strings"

	"pagepair/core/project"
)

// MissingSecrets lists the project's ${NAMES} that have no value yet.
func (d *Document) MissingSecrets() []string { return d.Missing(d.file.App.Names()) }

// Missing lists those of some names that have no value yet.
func (d *Document) Missing(names []string) []string {
	lookup := d.lookup()
	return slices.DeleteFunc(names, func(name string) bool {
		value, _ := lookup(name)
		return value != ""
	})
}

// sites names those that the project's secrets are sent to.
func (d *Document) sites() string { return strings.TrimSpace(d.App().URL + " " + d.App().StagingURL) }

// SetSecret gives a ${NAME} a value until the program ends.
func (d *Document) SetSecret(name, value string) { d.secrets[name] = value }

func (d *Document) concealed(app project.App) project.App {
	app, found := app.Concealed()
	for _, secret := range found {
		d.SetSecret(secret.Name, secret.Value)
	}
	return app
}

// lookup gives the values of ${NAMES} as they are now, for use on any goroutine.
func (d *Document) lookup() func(string) (string, bool) {
	typed := maps.Clone(d.secrets)
	return func(name string) (string, bool) {
		if value, ok := typed[name]; ok {
			return value, true
		}
		return os.LookupEnv(name)
	}
}
