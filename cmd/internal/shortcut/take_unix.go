//go:build unix

package shortcut

import (
	"errors"
	"os"
	"syscall"
	"time"
)

// offerPatience is how long the daemon gets to say that it takes a command.
const offerPatience = 250 * time.Millisecond

// Take has the daemon at a socket run a command. With ErrDeclined, nothing was done. Any other error leaves
// that open; for a daemon that took too long, it is os.ErrDeadlineExceeded.
func Take(socket string, request Request) (Answer, error) {
	fd, err := syscall.Socket(syscall.AF_UNIX, syscall.SOCK_STREAM, 0)
	if err != nil {
		return Answer{}, ErrDeclined
	}
	daemon := os.NewFile(uintptr(fd), socket)
	defer daemon.Close()
	if allow(fd, offerPatience) != nil || syscall.Connect(fd, &syscall.SockaddrUnix{Name: socket}) != nil || request.Send(daemon) != nil {
		return Answer{}, ErrDeclined
	}
	offer, err := Read(daemon, 1)
	if err != nil {
		return Answer{}, ErrDeclined
	}
	limit, err := time.ParseDuration(offer[0])
	if err != nil || allow(fd, limit) != nil || Write(daemon, Go) != nil {
		return Answer{}, ErrDeclined
	}
	answer, err := ReadAnswer(daemon)
	if errors.Is(err, syscall.EAGAIN) {
		err = os.ErrDeadlineExceeded
	}
	return answer, err
}

// allow bounds each wait on a socket.
func allow(fd int, patience time.Duration) error {
	limit := syscall.NsecToTimeval(patience.Nanoseconds())
	return errors.Join(
		syscall.SetsockoptTimeval(fd, syscall.SOL_SOCKET, syscall.SO_RCVTIMEO, &limit),
		syscall.SetsockoptTimeval(fd, syscall.SOL_SOCKET, syscall.SO_SNDTIMEO, &limit))
}
