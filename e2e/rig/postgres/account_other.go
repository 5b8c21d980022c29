//go:build !unix

package postgres

import "os/exec"

// An account is who the server runs as: here, always the current user.
type account struct{}

func findAccount() (account, error) { return account{}, nil }

func (account) own(string) error { return nil }

func (account) run(*exec.Cmd) {}
