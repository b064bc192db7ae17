package keys

import (
	"runtime"
	"slices"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp/kb"
)

// Held is keys that are down together.
type Held struct {
	// Downs presses them, and Ups lets them go.
	Downs, Ups []input.DispatchKeyEventParams
	// Bits is the modifiers among them, as the protocol takes them.
	Bits int64
}

// Hold returns the holding of modifiers, given by names such as "shift".
func Hold(names []string) Held {
	var held []modifier
	for _, name := range names {
		held = append(held, modifiers[usualName(name)])
	}
	return hold(held)
}

func hold(modifiers []modifier) (held Held) {
	for _, modifier := range modifiers {
		held.add(modifier.key, held.Bits|modifier.bit)
	}
	return held
}

// macCommands are run by macOS itself, and not by the browser, so they have to be named.
var macCommands = map[string]string{"a": "selectAll", "c": "copy", "x": "cut", "v": "paste", "z": "undo", "Z": "redo"}

// add presses one more key. during is the modifiers once it is down.
func (h *Held) add(key kb.Key, during int64) {
	event := input.DispatchKeyEventParams{Key: key.Key, Code: key.Code, WindowsVirtualKeyCode: key.Windows}
	down, up := event, event
	down.Type, down.Modifiers = input.DispatchKeyEventTypeRawKeyDown, during
	up.Type, up.Modifiers = input.DispatchKeyEventTypeKeyUp, h.Bits
	if key.Text != "" && during&^shift == 0 {
		down.Type, down.Text, down.UnmodifiedText = input.DispatchKeyEventTypeKeyDown, key.Text, key.Unmodified
	}
	if command, ok := macCommands[key.Key]; ok && runtime.GOOS == "darwin" && during&meta != 0 {
		down.Commands = []string{command}
	}
	h.Downs, h.Ups, h.Bits = append(h.Downs, down), slices.Insert(h.Ups, 0, up), during
}
