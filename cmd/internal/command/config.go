package command

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/spf13/pflag"

	"github.com/saccade-run/saccade/cmd/internal/output"
	"github.com/saccade-run/saccade/services/config"
	"github.com/saccade-run/saccade/services/fault"
	"github.com/saccade-run/saccade/services/home"
	"github.com/saccade-run/saccade/services/textfile"
)

func configCommand() command {
	return command{
		use: "config", summary: "Show the settings, or change them", example: "saccade config list",
		children: []command{
			{use: "list", summary: "Show every setting, and where its value comes from", example: "saccade config list --json", run: configList},
			{use: "get KEY", summary: "Print a setting's value", example: "saccade config get timeout", run: configGet},
			editCommand("set KEY VALUE", "Write a setting to the configuration file; a VALUE of - is read from stdin",
				"saccade config set timeout 60000\nsaccade config set systemone.api_key - < key.txt", configSet),
			editCommand("unset KEY", "Take a setting out of the configuration file", "saccade config unset timeout", configUnset),
		},
	}
}

func configList(c *call, _ []string) (output.Result, error) {
	rows := [][]string{{"KEY", "VALUE", "FROM", "MEANING"}}
	var settings []any
	for _, key := range config.Keys {
		from := source(c.config, key)
		if from == c.link.Home.ConfigFile {
			from = "file"
		}
		rows = append(rows, []string{key.Name, c.config.Shown(key), from, key.Help})
		settings = append(settings, describeSetting(c.config, key))
	}
	return output.Result{
		Text: output.Table(rows) + "\nfile: " + c.link.Home.ConfigFile,
		JSON: output.With("file", c.link.Home.ConfigFile).With("settings", settings),
	}, nil
}

func configGet(c *call, args []string) (output.Result, error) {
	key, err := config.Lookup(args[0], "config get")
	if err != nil {
		return output.Result{}, err
	}
	c.note("from %s", source(c.config, key))
	return output.Result{Text: c.config.Shown(key), JSON: describeSetting(c.config, key)}, nil
}

func source(values config.Config, key *config.Key) string {
	return cmp.Or(values.Origin(key), "default")
}

func describeSetting(values config.Config, key *config.Key) output.Object {
	return output.With("key", key.Name).With("value", values.Shown(key)).With("source", source(values, key)).
		With("default", key.Default).With("secret", key.Secret).With("help", key.Help)
}

// editCommand makes a command that changes the file. It stands alone, so that it can mend a broken one.
func editCommand(use, summary, example string, edit func(file string, args []string) (output.Result, error)) command {
	var flags *pflag.FlagSet
	return command{
		use: use, summary: summary, example: example, standalone: true,
		flags: func(f *pflag.FlagSet) { flags = f },
		run: func(_ *call, args []string) (output.Result, error) {
			place, err := home.Find()
			file := place.ConfigFile
			if named := flagValue(flags, configFlag); named != "" {
				file, err = filepath.Abs(named)
			}
			if err != nil {
				return output.Result{}, err
			}
			result, err := edit(file, args)
			result.Text += " in " + file
			result.JSON = output.With("key", args[0]).And(result.JSON).With("file", file)
			if warning := withoutEffect(file, args[0]); warning != "" {
				result.Text += "\nwarning: " + warning
				result.JSON = result.JSON.With("warning", warning)
			}
			return result, err
		},
	}
}

func configSet(file string, args []string) (output.Result, error) {
	key, err := config.Lookup(args[0], "config set")
	if err != nil {
		return output.Result{}, err
	}
	value := args[1]
	if value == "-" {
		piped, err := io.ReadAll(os.Stdin)
		if err != nil {
			return output.Result{}, fault.New(fault.InvalidArgument, "cannot read the value from stdin: %w", err)
		}
		value = textfile.Decode(piped).Value()
	}
	// In the file, a relative path would start at the file's folder and not where it was typed.
	value = key.Anchor(value, ".")
	shown := key.Show(value)
	return output.Result{Text: fmt.Sprintf("set %s to %s", key.Name, shown), JSON: output.With("value", shown)}, config.Store(file, key, value)
}

func configUnset(file string, args []string) (output.Result, error) {
	return output.Result{Text: "unset " + args[0]}, config.Remove(file, args[0])
}

// withoutEffect says why the file does not decide a key's value, if it does not.
func withoutEffect(file, name string) string {
	values, err := config.Load(file)
	if err != nil {
		return fault.From(err).Explanation()
	}
	if key, err := config.Lookup(name, ""); err == nil && values.Origin(key) != "" && values.Origin(key) != file {
		return values.Origin(key) + " is set, and beats the file"
	}
	return ""
}
