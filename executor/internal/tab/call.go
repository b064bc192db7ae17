package tab

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/chromedp/cdproto/runtime"

	"github.com/saccade-run/saccade/executor/internal/devtools"
	"github.com/saccade-run/saccade/executor/internal/script"
)

var errScript = errors.New("the page script failed")

// Answer is the answer to a call of the script, which may be yet to come.
type Answer struct {
	document *Document
	reply    devtools.Reply[runtime.CallFunctionOnResult]
	err      error
}

// Start calls a method of the script, and does not wait for its answer.
func (d *Document) Start(ctx context.Context, method string, request any, nodes ...runtime.RemoteObjectID) Answer {
	world, err := d.enter(ctx)
	if err != nil {
		return Answer{err: err}
	}
	return d.send(world, method, request, nodes)
}

// Call calls a method of the script, and decodes its answer into result, unless that is nil.
func (d *Document) Call(ctx context.Context, method string, request, result any) error {
	return d.Start(ctx, method, request).Wait(ctx, result)
}

func (d *Document) send(world runtime.ExecutionContextID, method string, request any, nodes []runtime.RemoteObjectID) Answer {
	encoded, err := json.Marshal(request)
	if err != nil {
		return Answer{err: err}
	}
	var arguments []*runtime.CallArgument
	for _, text := range []string{d.token, method, string(encoded)} {
		value, _ := json.Marshal(text) // a string always encodes
		arguments = append(arguments, &runtime.CallArgument{Value: value})
	}
	for _, node := range nodes {
		arguments = append(arguments, &runtime.CallArgument{ObjectID: node})
	}
	return Answer{document: d, reply: devtools.Send(d.session, runtime.CallFunctionOn, runtime.CallFunctionOnParams{
		FunctionDeclaration: script.Entry, Arguments: arguments, ExecutionContextID: world, AwaitPromise: new(true), ObjectGroup: handles,
	})}
}

// Ready reports whether Wait would return at once.
func (a Answer) Ready() bool {
	if a.err != nil {
		return true
	}
	select {
	case <-a.reply.Done():
		return true
	default:
		return false
	}
}

func (a Answer) object(ctx context.Context) (*runtime.RemoteObject, error) {
	if a.err != nil {
		return nil, a.err
	}
	called, err := Wait(ctx, a.document.Tab, a.reply)
	if err != nil {
		return nil, a.document.explain(err)
	}
	if thrown := called.ExceptionDetails; thrown != nil {
		if a.document.isGone() {
			return nil, ErrGone
		}
		return nil, fmt.Errorf("%w: %s", errScript, Thrown(thrown))
	}
	return called.Result, nil
}

// Wait decodes the answer into result, unless that is nil. A guard's no is a *Refusal.
func (a Answer) Wait(ctx context.Context, result any) error {
	object, err := a.object(ctx)
	if err != nil {
		return err
	}
	return a.decode(object, result)
}

func (a Answer) decode(object *runtime.RemoteObject, result any) error {
	var text string
	if err := devtools.Decode(object.Value, &text); err != nil {
		return err
	}
	envelope := struct {
		Value   any      `json:"value"`
		Refused *Refusal `json:"refused"`
		Gone    bool     `json:"gone"`
	}{Value: result}
	switch err := devtools.Decode([]byte(text), &envelope); {
	case err != nil:
		return err
	case envelope.Gone:
		return a.document.giveUp()
	case envelope.Refused != nil:
		return envelope.Refused
	}
	return nil
}

// Handle calls a method of the script that answers with a node, and returns the node's handle; "" if
// there is no such node. Release lets go of it.
func (d *Document) Handle(ctx context.Context, method string, request any) (runtime.RemoteObjectID, error) {
	answer := d.Start(ctx, method, request)
	object, err := answer.object(ctx)
	if err != nil {
		return "", err
	}
	if object.ObjectID == "" {
		return "", answer.decode(object, nil)
	}
	return object.ObjectID, nil
}

// Release lets go of the handles that were taken in the document's process.
func (d *Document) Release() {
	devtools.Send(d.session, runtime.ReleaseObjectGroup, runtime.ReleaseObjectGroupParams{ObjectGroup: handles})
}

// Thrown says what a script threw.
func Thrown(details *runtime.ExceptionDetails) string {
	switch thrown := details.Exception; {
	case thrown == nil:
		return details.Text
	case thrown.Description != "":
		return thrown.Description
	default:
		return string(thrown.Value)
	}
}

// Args is the request of one of the script's methods.
type Args map[string]any

// Refusal is a guard's no.
type Refusal struct {
	// Reason is the short name of a saccade.v1.Refusal.
	Reason string `json:"reason"`
	Detail string `json:"detail"`
	// Passing is whether a short wait may change the answer.
	Passing bool `json:"passing"`
}

func (r *Refusal) Error() string { return r.Detail }
