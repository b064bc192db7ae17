// Package report tells of a run: its progress in lines for a person, and its result as JSON.
package report

import (
	"math"

	"github.com/saccade-run/saccade/cmd/internal/output"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/plans"
	"github.com/saccade-run/saccade/services/words"
)

// Summary gives a run as a list shows it. success, verified, reason and steps are always there.
func Summary(run *saccadev1.Run) output.Object {
	return output.With("success", run.GetSuccess()).
		With("verified", run.GetVerified()).
		With("reason", words.Enum(run.GetReason())).
		With("steps", run.GetSteps()).
		With("url", run.GetUrl()).
		With("runId", run.GetId()).
		And(output.Fields(run).Without("id", "history", "data", "unsupported", "plan")).
		With("phases", rounded(run.GetPhases()))
}

// Result gives a run that has ended, with its history.
func Result(run *saccadev1.Run) output.Object {
	usage := run.GetUsage()
	result := Summary(run).Without("state")
	if run.GetPlan() != nil {
		result = result.With("plan", output.List(run.GetPlan().GetSteps(), planStep))
	}
	if run.GetData() != nil {
		result = result.With("data", run.GetData()).With("unsupported", output.List(run.GetUnsupported(), func(value *saccadev1.Unsupported) output.Object {
			return output.With("path", value.GetPath()).With("value", value.GetValue())
		}))
	}
	return result.
		And(output.With("serverModels", []any{})).
		With("usage", output.With("requests", usage.GetRequests()).
			With("inputTokens", usage.GetInputTokens()).
			With("outputTokens", usage.GetOutputTokens())).
		With("history", output.List(run.GetHistory(), historyEntry))
}

// Standing gives a run that may not have ended.
func Standing(run *saccadev1.Run) output.Object {
	return output.With("runId", run.GetId()).With("state", words.Enum(run.GetState())).And(Result(run))
}

// planStep gives a step as a plan's file has it, with a single name as a string.
func planStep(step *saccadev1.PlanStep) output.Object {
	object := output.Fields(step)
	if kind, names := plans.Kind(step); len(names) == 1 {
		object = object.With(kind, names[0])
	}
	if len(step.GetDo()) > 0 {
		object = object.With("do", output.List(step.GetDo(), planStep))
	}
	return object
}

// historyEntry has the action in words, which leave out what went into a password field.
func historyEntry(step *saccadev1.Step) output.Object {
	entry := output.With("step", step.GetNumber()).
		With("source", step.GetRationale().GetSource()).
		With("operation", operation(step.GetAction())).
		With("action", words.Action(step.GetAction(), step.GetTarget()))
	if step.GetLooking() {
		entry = entry.With("looking", true)
	}
	if target := step.GetTarget(); target != nil {
		entry = entry.With("target", &saccadev1.Element{
			Ref: target.GetRef(), Role: target.GetRole(), Name: target.GetName(), Section: target.GetSection(), Row: target.GetRow(),
		})
	}
	entry = entry.And(output.Fields(step.GetRationale())).With("url", step.GetUrl())
	if receipt := step.GetReceipt(); receipt != nil {
		entry = entry.With("receipt", output.Fields(receipt).Without("target", "phases"))
	}
	return entry.With("phases", rounded(step.GetPhases()))
}

// operation names an action's kind, such as "click".
func operation(action *saccadev1.Action) string {
	message := action.ProtoReflect()
	if kind := message.WhichOneof(message.Descriptor().Oneofs().ByName("kind")); kind != nil {
		return string(kind.Name())
	}
	return ""
}

// rounded drops the noise that adding fractions of milliseconds leaves.
func rounded(phases map[string]float64) map[string]any {
	times := map[string]any{}
	for name, ms := range phases {
		times[name] = math.Round(ms*1000) / 1000
	}
	return times
}
