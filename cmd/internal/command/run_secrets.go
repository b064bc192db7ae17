package command

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/pflag"

	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/fault"
	"github.com/saccade-run/saccade/services/secrets"
	"github.com/saccade-run/saccade/services/textfile"
)

// secretFlags holds --secret and --secret-origin. No error quotes what follows a secret's name: it may
// be the value itself, as in env:$PW.
type secretFlags struct {
	sources, origins []string
	// read keeps the values, since a pipe can be read only once.
	read []*saccadev1.Secret
}

func (s *secretFlags) define(f *pflag.FlagSet) {
	f.StringArrayVar(&s.sources, "secret", nil, "text to type that deciders know only by name: `NAME=env:VAR`, NAME=file:PATH, or NAME for the operator's; repeatable")
	f.StringArrayVar(&s.origins, "secret-origin", nil, "let secrets be typed on this `ORIGIN` as well as the start page's; repeatable")
}

// addTo puts the secrets in a run's terms.
func (s *secretFlags) addTo(spec *saccadev1.RunSpec) error {
	for _, source := range s.sources[len(s.read):] {
		secret, err := readSecret(source)
		if err != nil {
			return err
		}
		s.read = append(s.read, secret)
	}
	// A daemon that this command starts would inherit the variables, and hand them to its browsers.
	for _, source := range s.sources {
		if _, variable, ok := strings.Cut(source, "=env:"); ok {
			_ = os.Unsetenv(variable)
		}
	}
	spec.Secrets, spec.SecretOrigins = s.read, s.origins
	return secrets.CheckSpec(spec)
}

func readSecret(flag string) (secret *saccadev1.Secret, err error) {
	name, source, sourced := strings.Cut(flag, "=")
	secret = &saccadev1.Secret{Name: strings.TrimSpace(name), FromOperator: !sourced}
	if err := secrets.CheckName(secret.GetName()); err != nil || !sourced {
		return secret, err
	}
	switch kind, where, _ := strings.Cut(source, ":"); {
	case kind == "env" && where != "":
		value, set := os.LookupEnv(where)
		if !set {
			return nil, fault.New(fault.InvalidArgument, "the variable of the secret %q is not set", secret.GetName()).
				WithHint("Export it, and write its name without a $, as in --secret %s=env:PW.", secret.GetName())
		}
		secret.Value = strings.TrimRight(value, "\r\n")
	case kind == "file" && where != "":
		if secret.Value, err = readSecretFile(where); err != nil {
			return nil, fault.New(fault.InvalidArgument, "the file of the secret %q cannot be read: %w", secret.GetName(), err).
				WithHint("Give the path of a text file that holds only the value.")
		}
	default:
		return nil, fault.New(fault.InvalidArgument, "--secret takes where the value is, and never the value, which other users could see in the process list").
			WithHint("Write --secret NAME=env:VAR or --secret NAME=file:PATH.")
	}
	return secret, nil
}

func readSecretFile(path string) (string, error) {
	// A shell leaves a ~ in the middle of a word alone.
	if home, err := os.UserHomeDir(); err == nil && strings.HasPrefix(path, "~/") {
		path = filepath.Join(home, path[2:])
	}
	var data []byte
	file, err := os.Open(path)
	if err == nil {
		defer file.Close()
		// Enough to tell that it is too long, in any encoding.
		data, err = io.ReadAll(io.LimitReader(file, 8*secrets.LongestValue))
	}
	if failed, ok := errors.AsType[*fs.PathError](err); ok {
		err = failed.Err
	}
	return textfile.Decode(data).Value(), err
}
