package inputs_test

import (
	"testing"

	"github.com/saccade-run/saccade/services/fault"
	"github.com/saccade-run/saccade/services/inputs"
)

func FuzzSelector(f *testing.F) {
	for _, seed := range []string{"@e5", " @e12 ", "@e0", "@e", "@e9999999999", "css=a[href='x=y']", "text= Sign in ", "xpath=//a", "css=", "main", "text=\x00"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		selector, err := inputs.ParseSelector(text)
		if err != nil {
			if !fault.Is(err, fault.InvalidSelector) {
				t.Fatal(err)
			}
			return
		}
		if again, err := inputs.ParseSelector(selector.String()); err != nil || again != selector || selector.Query == "" {
			t.Fatalf("%+v reads back as %+v, %v", selector, again, err)
		}
	})
}
