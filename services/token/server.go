package token

import (
	"crypto/rand"
	"encoding/hex"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"

	"github.com/saccade-run/saccade/services/config"
	"github.com/saccade-run/saccade/services/fault"
	"github.com/saccade-run/saccade/services/home"
	"github.com/saccade-run/saccade/services/reread"
	"github.com/saccade-run/saccade/services/textfile"
)

const howToMake = "`openssl rand -hex 32` makes a token."

// Callers returns the ring of the public doors: the tokens file's, or else, if generate allows it, the
// home's own token, which is made on first use and whose name is "".
func Callers(c config.Config, h home.Home, generate bool) (*Ring, error) {
	ring := &Ring{what: "token", hint: "Send the header `authorization: Bearer TOKEN`, with a token from the server's operator."}
	lines := format{setting: config.TokensFile.Name, named: true}
	if c.Stronger(config.ServiceToken, config.ServiceTokenFile) != nil || exists(h.ServiceToken()) {
		var err error
		if lines.reserved, err = Service(c, h, true); err != nil {
			return nil, err
		}
	}
	if path := c.Path(config.TokensFile); path != "" {
		return ring, ring.follow(path, lines, "Each line is a name, a space and a token. "+howToMake)
	}
	if !generate {
		return nil, fault.New(fault.InvalidArgument, "an address that is not loopback needs authentication, and tokens_file is not set").
			WithHint("Set SACCADE_TOKENS_FILE to a file with a name and a token on each line, or listen on 127.0.0.1. " + howToMake)
	}
	return ring, ring.followGenerated(h.Token(), lines.reserved)
}

// Service returns the ring of the inner services: the configured token, or else, if generate allows it,
// the home's own. Its file may hold several, of which the first is sent, so that it can be changed
// without a stop.
func Service(c config.Config, h home.Home, generate bool) (*Ring, error) {
	ring := &Ring{what: "service token", hint: "Give every service the same service_token or service_token_file. A caller's token opens only the gateway."}
	switch key := c.Stronger(config.ServiceToken, config.ServiceTokenFile); {
	case key == config.ServiceTokenFile:
		return ring, ring.follow(c.Path(key), format{setting: key.Name}, "The file holds a token on each line, and nothing else. "+howToMake)
	case key == config.ServiceToken:
		if err := checkStrength(c.String(key)); err != nil {
			return nil, fault.New(fault.InvalidArgument, "%s: service_token: %w", c.Origin(key), err).WithHint(howToMake)
		}
		only := []entry{newEntry("", c.String(key), 0)}
		ring.Source, ring.entries = key.Name, func() []entry { return only }
		return ring, nil
	case !generate:
		return nil, fault.New(fault.InvalidArgument, "an address that is not loopback needs authentication, and neither service_token nor service_token_file is set").
			WithHint("Give every service the same SACCADE_SERVICE_TOKEN, or keep to 127.0.0.1. " + howToMake)
	}
	return ring, ring.followGenerated(h.ServiceToken(), nil)
}

// follow keeps the ring in step with a file. A fault in it stops the start. Later it costs only the
// lines at fault: going back to the last sound file would bring back the tokens that were just revoked.
func (r *Ring) follow(path string, lines format, hint string) error {
	entries, err := reread.New(func([]entry) ([]entry, error) { return lines.read(path) }, path)
	if err != nil {
		return fault.New(fault.InvalidArgument, "%w", err).WithHint("%s", hint)
	}
	r.Source, r.entries = path, entries.Get
	return nil
}

func (r *Ring) followGenerated(path string, reserved *Ring) error {
	if err := generate(path); err != nil {
		return fault.New(fault.StorageFailed, "cannot make a token: %w", err).WithHint("Check the home's permissions, or configure a token.")
	}
	return r.follow(path, format{setting: "the home", reserved: reserved}, "Remove "+path+", and a new token is made.")
}

// generate makes a token file unless there is one. Services that start together end up with the same.
func generate(path string) error {
	if exists(path) {
		return nil
	}
	if err := home.MakePrivate(filepath.Dir(path)); err != nil {
		return err
	}
	turn := flock.New(filepath.Join(filepath.Dir(path), "token.lock"))
	if err := turn.Lock(); err != nil {
		return err
	}
	defer turn.Close()
	if exists(path) {
		return nil
	}
	secret := make([]byte, 32)
	rand.Read(secret)
	return textfile.Replace(path, []byte(hex.EncodeToString(secret)+"\n"))
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return !errors.Is(err, fs.ErrNotExist)
}
