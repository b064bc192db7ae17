package shortcut

import (
	"bytes"
	"slices"
	"strings"
	"testing"
)

func FuzzRequest(f *testing.F) {
	for _, seed := range []string{"", "url", "fill\x00@e1\x00", "\x00\x00\xff"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		_, _ = ReadRequest(strings.NewReader(text))
		sent := Request{ConfigFile: text, Args: strings.Split(text, "\x00")}
		var wire bytes.Buffer
		_ = sent.Send(&wire) // a buffer takes all
		if _, err := ReadRequest(bytes.NewReader(wire.Bytes()[:wire.Len()-1])); err == nil {
			t.Fatal("a request that was cut short was read")
		}
		if got, err := ReadRequest(&wire); err != nil || got.ConfigFile != text || !slices.Equal(got.Args, sent.Args) || got.Environ != nil {
			t.Fatalf("%q arrived as %q: %v", sent, got, err)
		}
	})
}
