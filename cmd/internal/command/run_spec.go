package command

import (
	"cmp"
	"strings"
	"time"

	"github.com/spf13/pflag"
	"google.golang.org/protobuf/types/known/durationpb"

	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/config"
	"github.com/saccade-run/saccade/services/fault"
	"github.com/saccade-run/saccade/services/inputs"
	"github.com/saccade-run/saccade/services/origins"
	"github.com/saccade-run/saccade/services/secrets"
)

// runFlags holds the flags of `run`, other than those that settingFlags lists.
type runFlags struct {
	url                                 string
	texts, vars                         []string
	untilURLs, untilTexts, untilVisible []string
	allowedOrigins, uploaded            []string
	steps                               int32
	timeout                             time.Duration
	allowDangerous, dryRun              bool
	keepSession                         bool
	cache, batch, visualFallback        onByDefault
	extract                             extractFlags
	browser                             browserFlags
	secrets                             secretFlags
	steering                            steeringFlags
	// plan is what --plan, or a line of a file, has given.
	plan *saccadev1.Plan
	// planFolder is where the paths in the plan start.
	planFolder string
}

func (r *runFlags) define(f *pflag.FlagSet) {
	f.StringVar(&r.url, "url", "", "start at this `URL` (default: the session's current page)")
	f.StringArrayVar(&r.texts, "text", nil, "a `VALUE` that may be typed; repeatable")
	f.StringArrayVar(&r.vars, "var", nil, "the same with a name, as `NAME=VALUE`; repeatable")
	r.secrets.define(f)
	f.StringArrayVar(&r.uploaded, "upload", nil, "a `FILE` or a folder that may be uploaded; repeatable")
	f.StringArrayVar(&r.untilURLs, "until", nil, "succeed only when the address contains `SUBSTRING`")
	f.StringArrayVar(&r.untilTexts, "until-text", nil, "succeed only when the page shows `TEXT`")
	f.StringArrayVar(&r.untilVisible, "until-selector", nil, "succeed only when `SEL` matches a visible element")
	f.Int32Var(&r.steps, "steps", 50, "take at most `N` actions")
	f.DurationVar(&r.timeout, "run-timeout", 5*time.Minute, "take at most this `DURATION`, such as 90s")
	f.String("decider", "", "`WHO` decides: auto, local, systemone or openai-compatible (default auto)")
	defineModelFlags(f)
	f.String("min-op-confidence", "", "the least probability `P` of a model's operation")
	f.String("min-target-confidence", "", "the least probability `P` of a model's target")
	f.BoolVar(&r.allowDangerous, "allow-dangerous", false, "allow controls that pay, delete and the like")
	r.steering.define(f)
	f.StringArrayVar(&r.allowedOrigins, "allow-origin", nil, "keep the run to its start origin and this `ORIGIN`; repeatable")
	f.BoolVar(&r.dryRun, "dry-run", false, "show the plan and the first decision, and change nothing")
	r.extract.define(f)
	r.cache.define(f, "cache", "use and keep remembered plans and the site's map")
	r.batch.define(f, "batch", "do several actions on one decision")
	r.visualFallback.define(f, "visual-fallback", "look into a canvas or a drawing when no element fits")
	r.browser.define(f)
	f.BoolVar(&r.keepSession, "keep-space", false, "keep a private session open after a success too")
	f.String("space", "", "the same as --session `NAME`")
}

// spec turns the flags into a run's terms.
func (r *runFlags) spec(c *call, goal string) (spec *saccadev1.RunSpec, err error) {
	if err := r.check(c.flags, goal); err != nil {
		return nil, err
	}
	if _, err := origins.Parse(r.allowedOrigins); err != nil {
		return nil, err
	}
	spec = &saccadev1.RunSpec{
		Goal:           goal,
		Plan:           r.plan,
		Url:            cmp.Or(r.url, r.plan.GetUrl()),
		MaxSteps:       r.steps,
		Timeout:        durationpb.New(r.timeout),
		ActionTimeout:  c.timeout,
		Decider:        r.deciderOptions(c),
		AllowDangerous: r.allowDangerous,
		AllowedOrigins: r.allowedOrigins,
		DryRun:         r.dryRun,
		KeepSession:    r.keepSession,
	}
	c.addConfigured(spec)
	if spec.Texts, err = r.typeable(); err != nil {
		return nil, err
	}
	if err := r.secrets.addTo(spec); err != nil {
		return nil, err
	}
	if err := r.steering.addTo(spec, c.flags); err != nil {
		return nil, err
	}
	if spec.Until, err = r.conditions(); err != nil {
		return nil, err
	}
	if spec.Extract, err = r.extract.extraction(c.flags); err != nil {
		return nil, err
	}
	if spec.NoCache, err = r.cache.off(c.flags); err != nil {
		return nil, err
	}
	if spec.NoBatch, err = r.batch.off(c.flags); err != nil {
		return nil, err
	}
	if spec.NoVisualFallback, err = r.visualFallback.off(c.flags); err != nil {
		return nil, err
	}
	spec.SessionOptions, err = r.browser.options(c.flags)
	return spec, err
}

// addConfigured gives a run what the configuration says of every run.
func (c *call) addConfigured(spec *saccadev1.RunSpec) {
	if c.config.Origin(config.Session) != "" {
		spec.Session = c.session
	}
	if c.link.Server != "" { // the local daemon has them from the settings
		spec.DangerousWords = c.config.List(config.DangerousWords)
	}
}

func (r *runFlags) check(flags *pflag.FlagSet, goal string) error {
	switch {
	case strings.TrimSpace(goal) != "" && r.plan != nil:
		return fault.New(fault.InvalidArgument, "there is both a goal and a plan").WithHint("Make the goal a step of the plan, in plain words.")
	case strings.TrimSpace(goal) == "" && r.plan == nil && !r.extract.given(flags):
		return fault.New(fault.InvalidArgument, "there is no goal").
			WithHint(`Say what to do, in quotes: saccade run --url https://example.com "click Learn more". To read data only, give --extract.`)
	case r.steps < 1:
		return badFlag("steps", r.steps, "a whole number above 0")
	case r.timeout <= 0:
		return badFlag("run-timeout", r.timeout, "a duration above 0, such as 90s or 5m")
	case flags.Changed("space") && flags.Changed("session") && flagValue(flags, "space") != flagValue(flags, "session"):
		return clash("space", "session")
	case flags.Changed("url"):
		return inputs.Address(r.url)
	}
	return nil
}

// deciderOptions carries the flags only: what is merely configured here is not for a server to obey.
func (r *runFlags) deciderOptions(c *call) *saccadev1.DeciderOptions {
	options := &saccadev1.DeciderOptions{Model: flagValue(c.flags, modelFlag)}
	if c.flags.Changed("decider") {
		options.Name = c.config.String(config.DeciderName)
	}
	if c.flags.Changed("min-op-confidence") {
		options.MinOpConfidence = new(c.config.Float(config.MinOpConfidence))
	}
	if c.flags.Changed("min-target-confidence") {
		options.MinTargetConfidence = new(c.config.Float(config.MinTargetConfidence))
	}
	return options
}

func (r *runFlags) typeable() ([]*saccadev1.Text, error) {
	var texts []*saccadev1.Text
	for _, value := range r.texts {
		texts = append(texts, &saccadev1.Text{Value: value})
	}
	for _, pair := range r.vars {
		name, value, ok := strings.Cut(pair, "=")
		if name = strings.TrimSpace(name); !ok || name == "" {
			if secrets.MentionsPassword(pair) {
				pair = "***"
			}
			return nil, badFlag("var", pair, "NAME=VALUE, such as email=ada@example.com")
		}
		texts = append(texts, &saccadev1.Text{Name: name, Value: value})
	}
	return texts, nil
}

// conditions refuses an empty check, which any page would pass.
func (r *runFlags) conditions() ([]*saccadev1.Condition, error) {
	var until []*saccadev1.Condition
	for _, part := range r.untilURLs {
		if strings.TrimSpace(part) == "" {
			return nil, badFlag("until", part, "a part of the address to arrive at")
		}
		until = append(until, &saccadev1.Condition{Kind: &saccadev1.Condition_UrlContains{UrlContains: part}})
	}
	for _, text := range r.untilTexts {
		if strings.TrimSpace(text) == "" {
			return nil, badFlag("until-text", text, "text that the page will show")
		}
		until = append(until, &saccadev1.Condition{Kind: &saccadev1.Condition_Text{Text: text}})
	}
	for _, selector := range r.untilVisible {
		if _, err := inputs.ParseSelector(selector); err != nil {
			return nil, err
		}
		until = append(until, &saccadev1.Condition{Kind: &saccadev1.Condition_Visible{Visible: selector}})
	}
	return until, nil
}
