package command

import (
	"strings"

	"github.com/spf13/pflag"

	"github.com/saccade-run/saccade/cmd/internal/goalfile"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/config"
)

const (
	modelFlag   = "model"
	baseURLFlag = "base-url"
	apiKeyFlag  = "api-key"
)

func defineModelFlags(f *pflag.FlagSet) {
	f.String(modelFlag, "", "the model to ask, as `PROVIDER/NAME`: anthropic, openai, gemini, azure, openrouter, deepseek or ollama")
	f.String(baseURLFlag, "", "the model server's `URL`")
	f.String(apiKeyFlag, "", "the model server's `KEY`; a variable keeps it out of the process list")
}

func namesModelServer(flags *pflag.FlagSet) bool {
	return flags.Changed(baseURLFlag) || flags.Changed(apiKeyFlag)
}

// applyModelFlags gives the model, its server and its key to the back end that they are meant for.
func applyModelFlags(loaded *config.Config, flags *pflag.FlagSet) error {
	backend, err := loaded.ChooseModel(flagValue(flags, modelFlag), "--"+modelFlag, flags.Changed(baseURLFlag))
	// A server that goes by its own configuration may know the name.
	if err != nil && (loaded.String(config.Server) == "" || namesModelServer(flags)) {
		return err
	}
	for name, key := range map[string]*config.Key{baseURLFlag: backend.BaseURL, apiKeyFlag: backend.APIKey} {
		if !flags.Changed(name) {
			continue
		}
		if err := loaded.Set(key, flagValue(flags, name), "--"+name); err != nil {
			return err
		}
	}
	return nil
}

// lineSettings returns the settings for a line of a file: the command's, unless it has a model of its own.
// --base-url and --api-key are for the command's model, and do not follow a line to another provider.
func (c *call) lineSettings(line goalfile.Line, shared *saccadev1.Settings, queue bool) (*saccadev1.Settings, error) {
	model := strings.Join(line.Flags[modelFlag], "")
	if model == "" || shared == nil {
		return shared, nil
	}
	loaded, err := config.Load(c.link.Home.ConfigFile)
	if err == nil {
		err = applyFlags(&loaded, c.flags)
	}
	if err == nil {
		_, err = loaded.ChooseModel(model, "the line", false)
	}
	if err != nil {
		return nil, err
	}
	own := *c
	own.config = loaded.Resolved()
	return own.runSettings(queue), nil
}
