package config

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strings"

	"github.com/saccade-run/saccade/services/textfile"
)

// Resolved returns the configuration with each back end's address and key worked out, from the key
// files and the hosts' usual variables too. A key, or a header, goes only to the server that was
// named where it was given or below: the file's key to the file's server, and so on.
func (c Config) Resolved() Config {
	given := c
	c.values = maps.Clone(c.values)
	c.noteKeys()
	c.inferServers()
	for _, backend := range backends() {
		c.bind(given, backend)
	}
	if c.String(DeciderName) == SystemOne.Name && c.Origin(SystemOne.BaseURL)+c.Origin(SystemOne.Provider)+c.Origin(SystemOne.APIKey)+c.Origin(SystemOne.KeyFault) == "" {
		if _, server, ok := inferred(func(h host) string { return h.systemOne }); ok {
			c.put(SystemOne.BaseURL, server)
			c.bind(given, SystemOne)
		}
	}
	return c
}

// anotherServer stands for a server that is not named, and is not the one in use.
const anotherServer = "another server"

// credential is a key, or the path of a file with one, and the server that it is for.
type credential struct {
	setting
	inFile bool
	// optional files need not exist.
	optional bool
	// server is "" if none was named for it, so that it is for whichever is.
	server string
}

func (k credential) isFor(address string) bool {
	return k.server == "" || SameServer(k.server, address)
}

func (c *Config) bind(given Config, backend Backend) {
	c.addAccount(backend.BaseURL)
	c.addAccount(backend.FallbackBaseURL)
	address, fallback := c.String(backend.BaseURL), c.String(backend.FallbackBaseURL)
	for _, key := range []*Key{backend.APIKey, backend.Headers, backend.FallbackAPIKey, backend.Withheld} {
		delete(c.values, key)
	}
	c.settle(backend, backend.APIKey, address, given.keys(backend, address))
	c.settle(backend, backend.Headers, address, given.credentials(backend, backend.Headers, nil))
	spare := given.credentials(backend, backend.FallbackAPIKey, nil)
	if key, ok := hostKey(fallback, c.String(backend.Provider)); ok {
		spare = append(spare, credential{setting: key})
	}
	if key, ok := c.values[backend.APIKey]; ok && SameServer(address, fallback) {
		spare = append(spare, credential{setting: key})
	}
	c.settle(backend, backend.FallbackAPIKey, fallback, spare)
}

// settle gives a key the first of the credentials that is for an address.
func (c *Config) settle(backend Backend, key *Key, address string, candidates []credential) {
	for _, candidate := range candidates {
		var err error
		if candidate.inFile {
			if candidate.setting, err = readKey(candidate.setting); candidate.optional && (errors.Is(err, fs.ErrNotExist) || errors.Is(err, errNoKey)) {
				continue
			}
		}
		switch {
		case !candidate.isFor(address):
			if key == backend.APIKey && c.Origin(backend.Withheld) == "" {
				why := fmt.Sprintf("the key from %s was not sent, because it is for %s", candidate.origin, backend.BaseURL.Show(candidate.server))
				c.put(backend.Withheld, setting{why, candidate.origin})
			}
			continue
		case err != nil:
			c.put(backend.KeyFault, setting{strings.Join(strings.Fields(err.Error()), " "), candidate.origin})
		default:
			c.put(key, candidate.setting)
		}
		return
	}
}

// keys lists a back end's keys, strongest first.
func (c Config) keys(backend Backend, address string) []credential {
	var above, stored []credential
	for _, key := range c.credentials(backend, backend.APIKey, backend.APIKeyFile) {
		if key.origin == c.file {
			stored = append(stored, key)
		} else {
			above = append(above, key)
		}
	}
	if key, ok := hostKey(address, c.String(backend.Provider)); ok {
		above = append(above, credential{setting: key})
	}
	if key, ok := c.providerKey(backend); ok {
		above = append(above, key)
	}
	// Another tool may have left this file, so it must not be what sends pages to a cloud.
	chosen := c.String(DeciderName) == SystemOne.Name || c.Origin(SystemOne.Provider)+c.Origin(SystemOne.BaseURL) != ""
	if dir, err := os.UserHomeDir(); err == nil && backend == SystemOne && chosen {
		path := filepath.Join(dir, ".config", "typesafe", "api_key")
		stored = append(stored, credential{setting: setting{path, path}, inFile: true, optional: true, server: typeSafeOr(c.stored().address(backend))})
	}
	return append(above, stored...)
}

// providerKey is the key in a chat provider's usual variable. It is for the provider's own server, wherever
// a base URL moves the model. Azure has none, so its key is for the one that the environment or the file names.
func (c Config) providerKey(backend Backend) (credential, bool) {
	h, below := hostOf(c.String(backend.Provider)), Config{values: c.fromEnvironment}
	key := credential{setting: setting{variable(h.keyVariable), h.keyVariable}, server: h.chatAddress()}
	if key.server == "" && below.String(backend.Provider) == h.provider {
		key.server = below.String(backend.BaseURL)
	}
	return key, backend != SystemOne && key.value != ""
}

// typeSafeOr is the server for a key that is TypeSafe's by name: it may go to a proxy, but to no other vendor.
func typeSafeOr(address string) string {
	if otherVendor(address) {
		return SystemOne.BaseURL.Default
	}
	return address
}

// credentials lists what the flags, the environment and the file give as a key or as its file.
func (c Config) credentials(backend Backend, key, file *Key) []credential {
	var found []credential
	layers := []Config{c, {values: c.fromEnvironment}, c.stored(), {}}
	for i, layer := range layers[:len(layers)-1] {
		for _, k := range []*Key{key, file} {
			s, ok := layer.values[k]
			if !ok || s == layers[i+1].values[k] {
				continue
			}
			one := credential{setting: s, inFile: k == file, server: layer.address(backend)}
			switch {
			case key == backend.FallbackAPIKey:
				one.server = layer.String(backend.FallbackBaseURL)
			case backend == SystemOne && strings.HasPrefix(s.origin, "TYPESAFE_") && layer.Origin(backend.BaseURL) != "TYPESAFE_BASE_URL":
				one.server = typeSafeOr(one.server)
			case one.server == "" && layer.String(backend.Provider) != c.String(backend.Provider):
				one.server = anotherServer // or whoever may name a model could send the key to any provider
			}
			if one.inFile {
				one.value = c.pathOf(s)
			}
			found = append(found, one)
		}
	}
	return found
}

func (c Config) stored() Config { return Config{values: c.fromFile} }

var errNoKey = errors.New("it is empty")

// readKey reads the file that a setting names. Its errors never quote the content, nor a path that
// does not exist: that may be a key, given in the wrong place.
func readKey(named setting) (setting, error) {
	file, err := textfile.Read(named.value)
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		return named, fmt.Errorf("cannot read the key file that %s names: %w", named.origin, failure.Err)
	}
	key := file.Value()
	if err == nil && key == "" {
		err = errNoKey
	} else if err == nil && strings.ContainsFunc(key, func(r rune) bool { return r <= ' ' || r > '~' }) {
		err = errors.New("it holds more than a key")
	}
	if err != nil {
		return named, fmt.Errorf("cannot use the key file %s: %w", named.value, err)
	}
	return setting{key, named.value}, nil
}
