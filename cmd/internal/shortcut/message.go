package shortcut

import (
	"errors"
	"io"
)

// A message is the lengths of its parts, in four bytes each, and then the parts.
const (
	lengthSize = 4
	mostBytes  = 256 << 20
)

var errMalformed = errors.New("the message is malformed")

// Write sends a message in one piece.
func Write(to io.Writer, parts ...string) error {
	var message []byte
	for _, part := range parts {
		n := len(part)
		message = append(message, byte(n>>24), byte(n>>16), byte(n>>8), byte(n))
	}
	for _, part := range parts {
		message = append(message, part...)
	}
	_, err := to.Write(message)
	return err
}

// Read receives a message of that many parts.
func Read(from io.Reader, count int) ([]string, error) {
	head := make([]byte, count*lengthSize)
	if _, err := io.ReadFull(from, head); err != nil {
		return nil, err
	}
	lengths, total := make([]int64, count), int64(0)
	for i, b := range head {
		lengths[i/lengthSize] = lengths[i/lengthSize]<<8 | int64(b)
	}
	for _, length := range lengths {
		total += length
	}
	if total > mostBytes {
		return nil, errMalformed
	}
	body := make([]byte, total)
	if _, err := io.ReadFull(from, body); err != nil {
		return nil, err
	}
	parts, rest := make([]string, count), string(body)
	for i, length := range lengths {
		parts[i], rest = rest[:length], rest[length:]
	}
	return parts, nil
}
