package keys

import (
	"slices"
	"testing"

	"github.com/chromedp/cdproto/input"

	"github.com/saccade-run/saccade/services/fault"
)

func FuzzChord(f *testing.F) {
	for _, seed := range []string{"Enter", "a", " ", "+", "Control++", "ctrl + shift + ArrowLeft", "Mod+ß", "Shift+İ", "Shift+Shift+1", "Control+", "Alt+Alt", "😀", "F13", "\xff"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, chord string) {
		stroke, err := Parse(chord)
		if err != nil {
			if !fault.Is(err, fault.InvalidArgument) {
				t.Fatal(err)
			}
			return
		}
		var down []string
		for _, event := range stroke.Events() {
			switch {
			case event.Key == "":
				t.Fatalf("an event names no key: %+v", event)
			case event.Type != input.DispatchKeyEventTypeKeyUp:
				down = append(down, event.Key)
			case len(down) == 0 || down[len(down)-1] != event.Key:
				t.Fatalf("%q is let go of while %q are down", event.Key, down)
			default:
				down = slices.Delete(down, len(down)-1, len(down))
			}
		}
		if len(down) > 0 {
			t.Fatalf("%q stay down", down)
		}
	})
}
