//go:build unix

package socket

import "syscall"

// keepPrivate closes new files to other users, until the function that it returns is called. A
// socket accepts connections from the moment it exists, so a later chmod alone would leave a gap.
func keepPrivate() (restore func()) {
	previous := syscall.Umask(0o077)
	return func() { syscall.Umask(previous) }
}
