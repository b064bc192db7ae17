package decider

import (
	"strings"

	"github.com/saccade-run/saccade/services/config"
)

// modelAdvice says how to bring a model into a run that has none.
func modelAdvice(cfg config.Config) string {
	const purpose = "To let a model decide such steps, "
	switch {
	case cfg.String(config.DeciderName) == auto:
		return purpose + waysToAModel(cfg) + "."
	case cfg.Address(config.Chat.Backend)+cfg.Origin(config.SystemOne.BaseURL)+cfg.Origin(config.SystemOne.APIKey) != "":
		return purpose + "use --decider auto."
	}
	return purpose + "use --decider auto, and " + waysToAModel(cfg) + "."
}

// waysToAModel names the keys that the user has, each with the flag that would use it.
func waysToAModel(cfg config.Config) string {
	var ways []string
	for _, found := range cfg.ModelsAtHand() {
		ways = append(ways, "--model "+found.Model+" ("+found.Variable+" is set)")
	}
	if len(ways) == 0 {
		return "add --model PROVIDER/NAME with that provider's key, such as ANTHROPIC_API_KEY or OPENAI_API_KEY; or --model ollama/NAME; or set TYPESAFE_API_KEY"
	}
	return "add " + strings.Join(ways, " or ")
}
