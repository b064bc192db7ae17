package command

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"github.com/saccade-run/saccade/cmd/internal/goalfile"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/inputs"
	"github.com/saccade-run/saccade/services/limits"
)

// readOnce checks the flags that all the lines of a file share, and reads what they name, which may be a pipe.
func (r *runFlags) readOnce(c *call, launch launchFlags) (err error) {
	if c.flags.Changed("schema") {
		if r.extract.schema, err = schemaText(r.extract.schema); err != nil {
			return err
		}
	}
	if err := r.secrets.addTo(&saccadev1.RunSpec{}); err != nil {
		return err
	}
	// Each line may bring the goal, what to extract, and the files of the plan.
	shared := *r
	shared.plan = nil
	_, err = shared.request(c, goalfile.Line{Flags: map[string][]string{"extract": {"something"}}}, "", launch)
	return err
}

// request reads a line as `run` would read its own flags with the line's in their place.
func (r *runFlags) request(c *call, line goalfile.Line, goal string, launch launchFlags) (runRequest, error) {
	if line.Err != nil {
		return runRequest{}, line.Err
	}
	own, lineCall := new(runFlags), *c
	lineCall.flags = pflag.NewFlagSet("", pflag.ContinueOnError)
	own.define(lineCall.flags)
	var failed error
	lineCall.flags.VisitAll(func(flag *pflag.Flag) {
		for _, value := range lineValues(c.flags.Lookup(flag.Name), line) {
			if lineCall.flags.Set(flag.Name, value) != nil && failed == nil {
				failed = badFlag(flag.Name, value, valueForms[flag.Value.Type()])
			}
		}
	})
	own.secrets = r.secrets
	switch {
	case line.Goal == "" && line.Plan == nil && line.PlanFile == "":
		own.plan, own.planFolder = r.plan, r.planFolder
	case line.PlanFile != "":
		var err error
		if own.plan, err = readPlan(line.PlanFile); err != nil {
			return runRequest{}, err
		}
		goal, own.planFolder = line.Goal, filepath.Dir(line.PlanFile)
	default:
		goal, own.plan = line.Goal, line.Plan
	}
	spec, err := own.spec(&lineCall, goal)
	if err = cmp.Or(failed, err); err != nil {
		return runRequest{}, err
	}
	files, err := own.uploads(spec, launch.queue)
	if err != nil {
		return runRequest{}, err
	}
	if line.Session != "" {
		spec.Session, err = line.Session, inputs.SessionName(line.Session)
	}
	return runRequest{&saccadev1.StartRunRequest{Spec: spec, RequestId: line.RequestID}, files}, cmp.Or(err, limits.Check(spec))
}

var valueForms = map[string]string{"int32": "a whole number above 0", "bool": "true or false", "duration": `a duration with its unit, such as "90s"`}

// lineValues returns the values of a flag for one line: the line's, or else the command's. Variables are
// replaced one by one.
func lineValues(flag *pflag.Flag, line goalfile.Line) []string {
	values, replaced := line.Flags[flag.Name]
	if _, opposed := line.Flags[strings.TrimPrefix(flag.Name, "no-")]; !flag.Changed || opposed && flag.Name != "var" {
		return values
	}
	list, repeatable := flag.Value.(pflag.SliceValue)
	if !repeatable {
		return []string{flag.Value.String()}
	}
	inherited := slices.DeleteFunc(slices.Clone(list.GetSlice()), func(pair string) bool {
		name, _, _ := strings.Cut(pair, "=")
		return replaced && slices.ContainsFunc(values, func(own string) bool { return strings.HasPrefix(own, name+"=") })
	})
	return append(inherited, values...)
}
