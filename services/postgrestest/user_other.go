//go:build !linux

package postgrestest

import "syscall"

// runAs starts the server as the test's own user.
func runAs(...string) (*syscall.SysProcAttr, error) { return &syscall.SysProcAttr{}, nil }
