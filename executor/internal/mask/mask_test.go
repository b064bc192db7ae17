package mask_test

import (
	"encoding/base64"
	"encoding/hex"
	"encoding/json"
	"errors"
	"html"
	"net/url"
	"strconv"
	"strings"
	"testing"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/saccade-run/saccade/executor/internal/mask"
	pb "github.com/saccade-run/saccade/proto/saccade/executor/v1alpha1"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/fault"
)

func of(value string) *mask.Masker { return mask.New(mask.Secret{Name: "pw", Value: value}) }

func TestAValueIsMaskedInEverySpelling(t *testing.T) {
	inJSON := func(text string) string {
		quoted, _ := json.Marshal(text)
		return string(quoted[1 : len(quoted)-1])
	}
	spellings := map[string]func(string) string{
		"plain": func(v string) string { return v }, "upper": strings.ToUpper, "lower": strings.ToLower,
		"query": url.QueryEscape, "path": url.PathEscape, "html": html.EscapeString, "json": inJSON,
		"ascii":         func(v string) string { q := strconv.QuoteToASCII(v); return q[1 : len(q)-1] },
		"twice":         func(v string) string { return url.QueryEscape(url.QueryEscape(v)) },
		"json in query": func(v string) string { return url.QueryEscape(inJSON(v)) },
		"base64":        func(v string) string { return base64.StdEncoding.EncodeToString([]byte(v)) },
		"hex":           func(v string) string { return hex.EncodeToString([]byte(v)) },
		"spaced":        func(v string) string { return strings.Join(strings.Split(v, ""), " ") },
	}
	for _, value := range []string{"hunter2", `Zq7 "x<&>'+/=?#9w`, "密码是秘密", "Größe-käse9", "100%41&amp;sure", `back\new\table`, "481516", "correct horse battery staple"} {
		for name, spell := range spellings {
			if got := of(value).Text("is=" + spell(value) + ";"); got != "is=[secret:pw];" {
				t.Errorf("%s of %q: %s", name, value, got)
			}
		}
	}
}

func TestAValueIsMaskedInsideOtherEncodedData(t *testing.T) {
	for _, user := range []string{"a:", "ab:", "abc:"} {
		header := base64.StdEncoding.EncodeToString([]byte(user + "Zq7x9wKp4m" + "!"))
		if before, after, found := strings.Cut(of("Zq7x9wKp4m").Text(header), "[secret:pw]"); !found || len(before+after) > 11 {
			t.Errorf("%s: %q and %q are left", header, before, after)
		}
	}
}

func TestWhatIsLeftOfACutValueIsMasked(t *testing.T) {
	const value = "Zq7x9-wKp4m_tR2vB8nL5"
	for n := 4; n < len(value); n++ {
		cuts := map[string]string{value[:n] + "…": "[secret:pw]…", value[:n] + "...": "[secret:pw]...", "…" + value[len(value)-n:]: "…[secret:pw]"}
		if n >= 6 {
			cuts[value[:n]] = "[secret:pw]"
		}
		for cut, want := range cuts {
			if got := of(value).Text("key " + cut); got != "key "+want {
				t.Errorf("%s: %s", cut, got)
			}
		}
	}
}

func TestThePagesOwnWordsAreLeftAlone(t *testing.T) {
	for value, text := range map[string]string{
		"Password123":                  "Password: Forgot your password?",
		"ada":                          "Canada has a radar",
		"4815":                         "order 9948150",
		"correct horse battery staple": "The correct battery for a horse",
	} {
		if got := of(value).Text(text); got != text {
			t.Errorf("with %q: %s", value, got)
		}
	}
}

func TestAMessageIsMaskedInACopy(t *testing.T) {
	capture := func(inputType, url string, boxes ...string) *pb.Capture {
		c := &pb.Capture{Url: url, Elements: []*saccadev1.Element{{Ref: "e1", InputType: inputType}}}
		for _, box := range boxes {
			c.Elements = append(c.Elements, &saccadev1.Element{Value: box})
		}
		return c
	}
	const code = "[secret:code]"
	masker := mask.New(mask.Secret{Name: "pw", Value: "password"}, mask.Secret{Name: "code", Value: "4815"})
	given := capture("password", "/?p=password", "4", "8", "1", "5")
	kept := proto.Clone(given)
	if got := masker.Message(given); !proto.Equal(got, capture("password", "/?p=[secret:pw]", code, code, code, code)) || !proto.Equal(given, kept) {
		t.Errorf("got %v from %v", got, given)
	}

	value, _ := structpb.NewValue(map[string]any{"password": []any{4815, 7}})
	want, _ := structpb.NewValue(map[string]any{"[secret:pw]": []any{code, 7}})
	if got := masker.Message(value); !proto.Equal(got, want) {
		t.Errorf("got %v", got)
	}
}

func TestAnErrorLosesTheValueAndKeepsItsCode(t *testing.T) {
	err := of("hunter2").Error(fault.New(fault.ScriptFailed, "threw %w", errors.New("hunter2")).WithHint("not hunter2"))
	if got := fault.From(err); got.Code != fault.ScriptFailed || got.Message != "threw [secret:pw]" || got.Hint != "not [secret:pw]" || errors.Unwrap(err) != nil {
		t.Errorf("got %+v", got)
	}
}

func BenchmarkMaskingACapture(b *testing.B) {
	capture := new(pb.Capture)
	for i := range 1000 {
		n := strconv.Itoa(i)
		capture.Elements = append(capture.Elements, &saccadev1.Element{Ref: "e" + n, Role: "link", Name: "Order " + n, Row: n + " Teapot, blue, shipped", Href: "https://shop.example/orders?id=" + n + "&from=%2Flist"})
	}
	for name, masker := range map[string]*mask.Masker{"none": nil, "one": of("Zq7x9-wKp4m")} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				masker.Message(capture)
			}
		})
	}
}
