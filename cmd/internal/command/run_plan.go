package command

import (
	"errors"
	"os"
	"path/filepath"

	"github.com/spf13/pflag"

	"github.com/saccade-run/saccade/cmd/internal/output"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/fault"
	"github.com/saccade-run/saccade/services/plans"
	"github.com/saccade-run/saccade/services/textfile"
)

const savePlanHint = "Give --save-plan a file in a folder that exists, and that you can write to."

// planFlags holds the flags of `run` that name a plan's file.
type planFlags struct{ from, to string }

func (p *planFlags) define(f *pflag.FlagSet) {
	f.StringVar(&p.from, "plan", "", "carry out the steps of this YAML or JSON `FILE`, or of stdin for -, in place of a goal")
	f.StringVar(&p.to, "save-plan", "", "after a success, write the plan as it was carried out to this `FILE`")
}

// load returns the plan, or nil if none is named. It first sees that one can be saved, if that is asked for.
func (p *planFlags) load(f *pflag.FlagSet, launch launchFlags) (*saccadev1.Plan, error) {
	if f.Changed("save-plan") {
		if err := p.checkSaving(launch); err != nil {
			return nil, err
		}
	}
	switch {
	case !f.Changed("plan"):
		return nil, nil
	case p.from == "-" && launch.file == "-":
		return nil, fault.New(fault.InvalidArgument, "--plan and --file cannot both read stdin").WithHint("Give one of them a file.")
	}
	return readPlan(p.from)
}

func readPlan(path string) (*saccadev1.Plan, error) {
	text, err := textfile.ReadGiven(path, plans.MaxSize)
	if err != nil {
		return nil, fault.New(fault.InvalidArgument, "the plan cannot be read: %w", err).WithHint("Give the path of a YAML or JSON file, or - for stdin.")
	}
	return plans.Parse(text)
}

func (p *planFlags) checkSaving(launch launchFlags) error {
	switch {
	case launch.queue:
		return clash("save-plan", "queue")
	case launch.file != "":
		return clash("save-plan", "file")
	case p.to == "" || p.to == "-":
		return badFlag("save-plan", p.to, "the path of a file. The result on stdout has the plan too")
	}
	if info, err := os.Stat(p.to); err == nil && !info.Mode().IsRegular() {
		return fault.New(fault.InvalidArgument, "cannot write the plan: %s is not a file", p.to).WithHint(savePlanHint)
	}
	trial, err := os.CreateTemp(filepath.Dir(p.to), ".saccade-*")
	if err != nil {
		return fault.New(fault.InvalidArgument, "cannot write the plan to %s: %w", p.to, errors.Unwrap(err)).WithHint(savePlanHint)
	}
	return errors.Join(trial.Close(), os.Remove(trial.Name()))
}

// save writes the plan of a run that has succeeded. A failure to do so must not hide the run's result.
func (p *planFlags) save(c *call, request runRequest, run *saccadev1.Run, result output.Result) output.Result {
	if p.to == "" || !run.GetSuccess() {
		return result
	}
	err := errors.New("the decider gave none")
	if run.GetPlan() != nil {
		plan := request.uploads.located(run.GetPlan(), request.GetSpec().GetTexts(), filepath.Dir(p.to))
		err = textfile.Replace(p.to, plans.Format(plan, p.to))
	}
	if err != nil {
		c.printer.Progress("saccade: the run succeeded, but its plan was not saved: %v", err)
		result.Unmet = true
	}
	return result
}
