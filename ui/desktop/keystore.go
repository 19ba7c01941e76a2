//go:build cgo

package desktop

import "github.com/zalando/go-keyring"

// keyStore is the Keychain on macOS, the Credential Manager on Windows and the Secret Service on Linux.
type keyStore struct{}

const keyService = "pagepair"

func (keyStore) Get(name string) (string, error) { return keyring.Get(keyService, name) }

func (keyStore) Set(name, value string) error { return keyring.Set(keyService, name, value) }
