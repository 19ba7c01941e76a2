package model

import (
	"errors"
	"maps"
	"os"

	"pagepair/core/project"
)

// MissingSecrets lists the ${NAMES} that have no value yet.
func (d *Document) MissingSecrets() []string {
	_, err := d.file.App.Expand(d.lookup())
	if missing, ok := errors.AsType[*project.MissingError](err); ok {
		return missing.Names
	}
	return nil
}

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
