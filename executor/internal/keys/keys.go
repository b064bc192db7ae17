// Package keys turns key names, chords and text into the browser's key events.
package keys

import (
	"runtime"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp/kb"

	"github.com/saccade-run/saccade/services/fault"
)

// The protocol's bits for the modifiers.
const (
	alt int64 = 1 << iota
	control
	meta
	shift
)

// Stroke is one key, with the modifiers that are held for it.
type Stroke struct {
	held []modifier
	key  kb.Key
}

type modifier struct {
	bit int64
	key kb.Key
}

var modifiers = map[string]modifier{
	"alt":     {alt, kb.Key{Code: "AltLeft", Key: "Alt", Windows: 18}},
	"control": {control, kb.Key{Code: "ControlLeft", Key: "Control", Windows: 17}},
	"meta":    {meta, kb.Key{Code: "MetaLeft", Key: "Meta", Windows: 91}},
	"shift":   {shift, kb.Key{Code: "ShiftLeft", Key: "Shift", Windows: 16}},
}

var aliases = map[string]string{
	"ctrl": "control", "cmd": "meta", "command": "meta", "option": "alt", "return": "enter", "esc": "escape", "del": "delete",
	"up": "arrowup", "down": "arrowdown", "left": "arrowleft", "right": "arrowright", "pgup": "pageup", "pgdn": "pagedown",
}

// shortcutModifier is the one that this system's editing shortcuts use.
func shortcutModifier() string {
	if runtime.GOOS == "darwin" {
		return "meta"
	}
	return "control"
}

// Parse reads a key or a chord, such as "Enter", "a" or "Control+Shift+ArrowLeft".
func Parse(chord string) (Stroke, error) {
	var stroke Stroke
	rest := chord
	if rest != " " {
		rest = strings.TrimSpace(rest)
	}
	for {
		name, after, found := strings.Cut(rest, "+")
		held, ok := modifiers[usualName(name)]
		if !found || !ok || after == "" {
			break
		}
		stroke.held, rest = append(stroke.held, held), strings.TrimSpace(after)
	}
	key, ok := named(rest)
	if !ok {
		return Stroke{}, fault.New(fault.InvalidArgument, "%q is not a key", chord).
			WithHint("Give one character, or a name such as Enter, Tab, Escape, Space, ArrowDown or F5, after any of Control+, Shift+, Alt+ and Meta+.")
	}
	stroke.key = key
	if letter, _ := utf8.DecodeRuneInString(key.Text); unicode.IsLetter(letter) && len(stroke.held) > 0 {
		// In a chord, only Shift says which case is meant.
		letter = unicode.ToLower(letter)
		if stroke.bits()&shift != 0 {
			letter = unicode.ToUpper(letter)
		}
		stroke.key = Character(letter).key
	} else if stroke.bits()&shift != 0 {
		stroke.key = shifted(key)
	}
	return stroke, nil
}

func usualName(name string) string {
	name = strings.ToLower(strings.TrimSpace(name))
	if name == "controlormeta" || name == "mod" {
		return shortcutModifier()
	}
	if usual, ok := aliases[name]; ok {
		return usual
	}
	return name
}

func named(name string) (kb.Key, bool) {
	if r, size := utf8.DecodeRuneInString(name); size == len(name) && unicode.IsPrint(r) && r != utf8.RuneError {
		return Character(r).key, true
	}
	name = usualName(name)
	if held, ok := modifiers[name]; ok {
		return held.key, true
	}
	for _, key := range kb.Keys {
		if !key.Shift && name != "" && (strings.EqualFold(key.Key, name) || strings.EqualFold(key.Code, name)) {
			return *key, true
		}
	}
	return kb.Key{}, false
}

// Character returns the stroke that types a character. A line break is Enter.
func Character(r rune) Stroke {
	if r == '\n' {
		r = '\r'
	}
	// Above ASCII, the table's runes stand for keys such as the arrows.
	if key, ok := kb.Keys[r]; ok && r < utf8.RuneSelf {
		return Stroke{key: *key}
	}
	return Stroke{key: kb.Key{Key: string(r), Text: string(r), Unmodified: string(r)}}
}

// Text returns the strokes that type a text.
func Text(text string) []Stroke {
	var strokes []Stroke
	for _, r := range text {
		strokes = append(strokes, Character(r))
	}
	return strokes
}

// shifted returns what a key becomes with Shift held, such as "!" for "1".
func shifted(key kb.Key) kb.Key {
	for r := '!'; r <= '~'; r++ {
		if other := kb.Keys[r]; other != nil && other.Shift && other.Code == key.Code {
			return *other
		}
	}
	return key
}

// SelectAll returns this system's shortcut for it.
func SelectAll() Stroke {
	return Stroke{held: []modifier{modifiers[shortcutModifier()]}, key: Character('a').key}
}

// Activates returns "Enter" or "Space" for those keys, which can activate a control, "Delete" for one that
// erases, and the name of an arrow that can choose an option; else "".
func (s Stroke) Activates() string {
	switch s.key.Key {
	case "Enter", "ArrowUp", "ArrowDown":
		return s.key.Key
	case " ":
		return "Space"
	case "Delete", "Backspace":
		return "Delete"
	}
	return ""
}

// Downs returns how many keys go down in the stroke.
func (s Stroke) Downs() int { return len(s.held) + 1 }

func (s Stroke) bits() (bits int64) {
	for _, held := range s.held {
		bits |= held.bit
	}
	return bits
}

// Events returns the stroke's events, in order.
func (s Stroke) Events() []input.DispatchKeyEventParams {
	held := hold(s.held)
	if s.key.Shift {
		held.Bits |= shift
	}
	held.add(s.key, held.Bits)
	return append(held.Downs, held.Ups...)
}
