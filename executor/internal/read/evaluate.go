package read

import (
	"context"
	"errors"
	"strings"

	"github.com/chromedp/cdproto/runtime"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/saccade-run/saccade/executor/internal/devtools"
	"github.com/saccade-run/saccade/executor/internal/tab"
	"github.com/saccade-run/saccade/services/fault"
)

const evaluated = "evaluated"

// plain awaits a value, and turns what has no plain form into one.
const plain = `async function () {
	const value = await this;
	if (value instanceof Date || value instanceof URL || value instanceof DOMRectReadOnly) return value.toJSON();
	if (value instanceof Element) return value.outerHTML;
	if (value instanceof Error || typeof value === "function") return "" + value;
	return value instanceof Set || value instanceof NodeList || value instanceof DOMTokenList ? [...value] : value;
}`

// Evaluate runs a script in the page's own world, as the browser's console would, and awaits a promise.
func Evaluate(ctx context.Context, t *tab.Tab, source string) (*structpb.Value, error) {
	var main *tab.Document
	// What the script changes is no habit of the page's, so it counts as an action.
	if err := t.Steady(ctx, func(d *tab.Document) error { main = d; return d.Call(ctx, "begin", nil, nil) }); err != nil {
		return nil, err
	}
	defer main.Start(ctx, "end", tab.Args{})
	defer devtools.Send(t.Session(), runtime.ReleaseObjectGroup, runtime.ReleaseObjectGroupParams{ObjectGroup: evaluated})

	ran, err := tab.Wait(ctx, t, devtools.Send(t.Session(), runtime.Evaluate, runtime.EvaluateParams{
		Expression: source, ReplMode: new(true), AwaitPromise: new(true), ObjectGroup: evaluated,
	}))
	result, thrown := ran.Result, ran.ExceptionDetails
	if err == nil && thrown == nil && result.ObjectID != "" {
		var made runtime.CallFunctionOnResult
		made, err = tab.Wait(ctx, t, devtools.Send(t.Session(), runtime.CallFunctionOn, runtime.CallFunctionOnParams{
			ObjectID: result.ObjectID, FunctionDeclaration: plain, AwaitPromise: new(true), ReturnByValue: new(true),
		}))
		result, thrown = made.Result, made.ExceptionDetails
	}
	switch {
	case devtools.Rejected(err) || errors.Is(err, devtools.ErrDetached):
		return nil, fault.New(fault.ScriptFailed, "the script gave no value: %w", err).
			WithHint("Return something that JSON can hold, before the page navigates.")
	case err != nil:
		return nil, t.Explain(err)
	case thrown != nil:
		message, _, _ := strings.Cut(tab.Thrown(thrown), "\n    at ")
		return nil, fault.New(fault.ScriptFailed, "the script threw %s", message).WithHint("It runs in the top frame, as in the browser's console.")
	case result.UnserializableValue != "":
		return structpb.NewStringValue(string(result.UnserializableValue)), nil
	}
	var value any
	if len(result.Value) > 0 {
		if err := devtools.Decode(result.Value, &value); err != nil {
			return nil, err
		}
	}
	return structpb.NewValue(value)
}
