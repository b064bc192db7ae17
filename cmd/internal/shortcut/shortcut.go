// Package shortcut hands a whole command line to the local daemon, which runs the client's own code for it
// against its gateway. That spares a short command the start of gRPC and protobuf, which takes longer than the
// command. The client comes here before those are initialised, so this package imports nothing that os does not.
//
// The client sends a Request. The daemon hangs up if it will not take it, and otherwise sends the time that it may
// need. Only when the client has then sent Go does it run the command, and send an Answer. So a client that has not
// sent Go knows that nothing was done.
package shortcut

import (
	"errors"
	"io"
)

// Go is the client's word to run the command.
const Go = "go"

// ErrDeclined says that no daemon took the command, and so that nothing was done.
var ErrDeclined = errors.New("no daemon took the command")

// Socket is where the daemon of a home takes commands. A change to the exchange needs another name.
func Socket(homeDir string) string { return homeDir + "/shortcut.sock" }

// Request is all that a command may depend on.
type Request struct {
	ConfigFile    string
	Args, Environ []string
}

// Answer is what a command printed, and its exit status.
type Answer struct {
	Stdout, Stderr string
	Status         byte
}

// Send writes the request.
func (r Request) Send(to io.Writer) error {
	return Write(to, r.ConfigFile, pack(r.Args), pack(r.Environ))
}

// ReadRequest reads what Send wrote.
func ReadRequest(from io.Reader) (Request, error) {
	parts, err := Read(from, 3)
	if err != nil {
		return Request{}, err
	}
	return Request{parts[0], unpack(parts[1]), unpack(parts[2])}, nil
}

// Send writes the answer.
func (a Answer) Send(to io.Writer) error {
	return Write(to, a.Stdout, a.Stderr, string([]byte{a.Status}))
}

// ReadAnswer reads what Send wrote.
func ReadAnswer(from io.Reader) (Answer, error) {
	parts, err := Read(from, 3)
	if err != nil || len(parts[2]) != 1 {
		return Answer{}, errors.Join(err, errMalformed)
	}
	return Answer{parts[0], parts[1], parts[2][0]}, nil
}

// pack ends each text with a NUL, which neither an argument nor a variable can hold.
func pack(texts []string) string {
	var packed []byte
	for _, text := range texts {
		packed = append(append(packed, text...), 0)
	}
	return string(packed)
}

func unpack(packed string) (texts []string) {
	start := 0
	for i := range len(packed) {
		if packed[i] == 0 {
			texts, start = append(texts, packed[start:i]), i+1
		}
	}
	return texts
}
