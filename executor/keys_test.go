package executor_test

import (
	"testing"
	"time"

	"google.golang.org/protobuf/types/known/durationpb"

	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/fault"
)

const keyLog = `<input id=f><script>model = []; f.onkeydown = f.onkeyup = e =>
	model.push((e.type == "keyup" ? "^" : "") + (e.ctrlKey ? "ctrl-" : "") + e.key + (e.type == "keyup" ? "" : ":" + e.code + ":" + e.keyCode))</script>`

func TestTypeAppendsWithRealKeys(t *testing.T) {
	keys := func(text string) *saccadev1.Action { return typeText(theField, text) }
	enterEach(t, []entry{
		{"events", keyLog, keys("a?"), "", "a:KeyA:65,^a,?:Slash:191,^?"},
		{"appending", `<input id=f value=ab>`, keys("c d"), "", "abc d"},
		{"email", `<input id=f type=email value=a@b>`, keys(".example"), "", "a@b.example"},
		{"number", `<input id=f type=number value=1>`, keys("2.5"), "", "12.5"},
		{"lines", `<textarea id=f>a&#10;b</textarea>`, keys("\nc"), "", "a\nb\nc"},
		{"editable", `<div id=f contenteditable><p>a<p>b</div><script>model = () => f.lastChild.textContent</script>`, keys("c"), "", "bc"},
		{"CJK and emoji", `<input id=f>`, keys(worldlyText), "", worldlyText},
		{"mask of keys", keyMask, keys("12"), "", "9912"},
		{"mask with a pattern", `<input id=f value="__/__" onkeydown="value = value.replace('_', event.key); return false">`, keys("0931"), "", "09/31"},
		{"mask with a prefix", `<input id=f onkeydown="value = (value || 'REF-') + event.key; return false">`, keys("77"), "", "REF-77"},
		{"code boxes", codeRow("maxlength=1"), keys("4071"), "", "4,0,7,1"},
		{"code boxes with no limit", codeRow("style=width:20px"), keys("4071"), "", "4,0,7,1"},
		{"hidden code boxes", codeRow("type=password maxlength=1"), keys("4071"), "", "4,0,7,1"},
		{"rebuilt at each key", `<p oninput="innerHTML = '<input id=f value=' + f.value + '>'; f.focus(); f.selectionStart = 9"><input id=f></p>`, keys("owl"), "", "owl"},
		{"full", `<input id=f maxlength=2>`, keys("abc"), "failed", "ab"},
		{"deaf", `<input id=f type=password onkeydown="return false">`, keys("abc"), "failed", ""},
		{"focus thief", `<input id=f oninput="g.focus()"><input id=g><script>model = () => [f.value, g.value]</script>`, keys("abc"), "outcome unknown", "a,"},
	})
}

func TestTypePausesBetweenKeys(t *testing.T) {
	p := open(t, `<input id=f onkeydown="times.push(event.timeStamp)"><script>times = []</script>`)
	action := typeText(theField, "abc")
	action.GetType().Delay = durationpb.New(time.Hour)
	if _, err := p.try(action); err == nil || fault.From(err).Code != fault.InvalidArgument {
		t.Errorf("a delay beyond the timeout gives %v", err)
	}
	action.GetType().Delay = durationpb.New(60 * time.Millisecond)
	p.do(action)
	if p.evaluate("times.length == 3 && times[2] - times[0] > 115") != true {
		t.Errorf("the keys came at %v", p.evaluate("times"))
	}
}

func TestPressSendsKeysAndChords(t *testing.T) {
	key := func(name string) *saccadev1.Action { return press(name, theField) }
	enterEach(t, []entry{
		{"named", keyLog, key("esc"), "", "Escape:Escape:27,^Escape"},
		{"function key", keyLog, key("F2"), "", "F2:F2:113,^F2"},
		{"chord", keyLog, key("Ctrl+K"), "", "ctrl-Control:ControlLeft:17,ctrl-k:KeyK:75,^ctrl-k,^Control"},
		{"shifted digit", `<input id=f>`, key("Shift+1"), "", "!"},
		{"plus", `<input id=f>`, key("+"), "", "+"},
		{"select all", `<input id=f value=abc><script>model = () => getSelection()</script>`, key("ControlOrMeta+a"), "", "abc"},
		{"back a field", `<input id=g><input id=f><script>model = () => document.activeElement.id</script>`, key("Shift+Tab"), "", "g"},
		{"space on a button", `<button id=f onclick="model = 'pressed'">Go</button>`, key("Space"), "", "pressed"},
		{"no focus", `<script>onkeydown = e => model = e.key</script>`, press("ArrowDown", ""), "", "ArrowDown"},
	})
}
