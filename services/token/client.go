package token

import (
	"cmp"
	"errors"
	"strings"

	"github.com/saccade-run/saccade/services/config"
	"github.com/saccade-run/saccade/services/fault"
	"github.com/saccade-run/saccade/services/home"
)

// Held is the token that a client gives to a server. The zero value is none.
type Held struct {
	Secret string
	// Origin says where it is from: a flag, a variable or a file.
	Origin string
}

// ForServer finds a client's token. The home's own is for a server on this machine alone.
func ForServer(c config.Config, h home.Home, loopback bool) (Held, error) {
	var held Held
	var err error
	switch key := c.Stronger(config.Token, config.TokenFile); {
	case key == config.Token:
		held = Held{c.String(key), c.Origin(key)}
	case key == config.TokenFile:
		held, err = readHeld(c.Path(key), key.Name)
	case loopback && exists(h.Token()):
		held, err = readHeld(h.Token(), "the home")
	}
	if err == nil {
		err = checkSpelling(held.Secret)
	}
	if err != nil {
		return Held{}, fault.New(fault.InvalidArgument, "cannot use the token from %s: %w", cmp.Or(held.Origin, "a file"), err).
			WithHint("Give the token alone, without its name or the word Bearer.")
	}
	return held, nil
}

func readHeld(path, setting string) (Held, error) {
	text, err := readText(path, setting)
	if err != nil {
		return Held{}, err
	}
	var lines []string
	for line := range strings.Lines(text) {
		if line = content(line); line != "" {
			lines = append(lines, unquote(line))
		}
	}
	if len(lines) == 0 {
		return Held{Origin: path}, errors.New("the file is empty")
	}
	return Held{strings.Join(lines, "\n"), path}, nil
}
