// Package textfile reads the files that people write, however their editor saved them, and replaces
// files without a moment at which they are half written.
package textfile

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// File is a text file's content.
type File struct {
	// Text is UTF-8 with no byte-order mark, and its lines end in "\n".
	Text string
	// CRLF says that they ended in "\r\n" on disk.
	CRLF bool
}

// Value returns the text without the spaces and line ends around it, as a key or a schema is meant.
func (f File) Value() string { return strings.TrimSpace(f.Text) }

// Read reads a file in UTF-8 or UTF-16, with any line ends. Its errors never quote the content.
func Read(path string) (File, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return File{}, err
	}
	file := Decode(data)
	number := 0
	for line := range strings.Lines(file.Text) {
		if number++; !utf8.ValidString(line) || strings.Contains(line, "\x00") {
			return File{}, fmt.Errorf("%s:%d is not UTF-8 text; save the file as UTF-8", path, number)
		}
	}
	return file, nil
}

// ReadGiven reads a file that was named on a command line, or stdin for "-", of at most so many bytes. It does
// not check that the result is text.
func ReadGiven(path string, most int) (text string, err error) {
	file := os.Stdin
	if path != "-" {
		if file, err = os.Open(path); err != nil {
			return "", err
		}
		defer file.Close()
	}
	data, err := io.ReadAll(io.LimitReader(file, int64(most)+1))
	if len(data) > most {
		return "", fmt.Errorf("%s is larger than %d MiB", path, most>>20)
	}
	return Decode(data).Text, err
}

// Decode is Read for content that is at hand. It does not check that the result is text.
func Decode(data []byte) File {
	text := strings.TrimLeft(toUTF8(data), "\uFEFF")
	return File{strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n"), strings.Contains(text, "\r\n")}
}

// toUTF8 knows UTF-16 by its byte-order mark, or by the zero byte of a first character in ASCII.
func toUTF8(data []byte) string {
	var order binary.ByteOrder
	switch {
	case len(data) < 2 || len(data)%2 != 0:
		return string(data)
	case bytes.HasPrefix(data, []byte{0xFF, 0xFE}) || data[1] == 0:
		order = binary.LittleEndian
	case bytes.HasPrefix(data, []byte{0xFE, 0xFF}) || data[0] == 0:
		order = binary.BigEndian
	default:
		return string(data)
	}
	units := make([]uint16, len(data)/2)
	for i := range units {
		units[i] = order.Uint16(data[2*i:])
	}
	return string(utf16.Decode(units))
}

// Replace gives a file new content at one stroke, for this user alone. A link is followed, not replaced.
func Replace(path string, content []byte) error {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	draft, err := os.CreateTemp(filepath.Dir(path), "."+filepath.Base(path)+".*")
	if err != nil {
		return err
	}
	_, err = draft.Write(content)
	if err = errors.Join(err, draft.Sync(), draft.Close()); err == nil {
		err = os.Rename(draft.Name(), path)
	}
	if err != nil {
		_ = os.Remove(draft.Name())
	}
	return err
}
