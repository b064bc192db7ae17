package command

import (
	"github.com/spf13/pflag"

	"github.com/saccade-run/saccade/cmd/internal/output"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
)

func snapshotCommand() command {
	options := new(saccadev1.SnapshotOptions)
	var file string
	return command{
		use: "snapshot", summary: "List what can be acted on, with a ref for each element", gatewayOnly: true,
		example: "saccade snapshot -i\nsaccade snapshot --find checkout --json",
		flags: func(f *pflag.FlagSet) {
			f.BoolP("interactive", "i", false, "show the interactive elements, as is the default")
			f.BoolVarP(&options.Full, "full", "f", false, "show the page's text and structure too")
			f.BoolP(rawFlag, "r", false, "the same as --json")
			f.StringVarP(&file, outputFlag, "o", "", "write the snapshot to `FILE`")
			f.StringVar(&options.Selector, "selector", "", "show only what is inside the element that `SEL` names")
			f.StringVar(&options.Find, "find", "", "show only the elements that mention `TEXT`, hidden ones too")
			f.BoolVar(&options.Diff, "diff", false, "show only what differs from the previous snapshot")
			f.Int32Var(&options.MaxChars, "max-chars", 0, "show at most `N` characters")
		},
		run: func(c *call, _ []string) (output.Result, error) {
			if err := checkSelector(options.GetSelector()); err != nil {
				return output.Result{}, err
			}
			if options.GetMaxChars() < 0 {
				return output.Result{}, badFlag("max-chars", options.GetMaxChars(), "a number of characters, or 0 for all")
			}
			options.AsText = !c.printer.JSON
			snapshot, err := c.sessions.Snapshot(c.ctx, &saccadev1.SnapshotRequest{Session: c.session, Options: options, Timeout: c.timeout})
			if err != nil {
				return output.Result{}, err
			}
			result := output.Result{Text: snapshot.GetText(), JSON: snapshotObject(snapshot)}
			if file != "" {
				return save(file, c.printer.Format(result))
			}
			return result, nil
		},
	}
}

func snapshotObject(snapshot *saccadev1.SnapshotResponse) output.Object {
	page := snapshot.GetObservation()
	object := output.With("url", page.GetUrl()).With("title", page.GetTitle())
	if len(page.GetElements()) == 0 {
		object = object.With("elements", []any{})
	}
	object = object.And(output.Fields(page))
	if snapshot.GetDifference() != nil {
		object = object.With("difference", snapshot.GetDifference())
	}
	return object
}
