package act

import (
	"fmt"
	"strings"
	"unicode"

	"github.com/saccade-run/saccade/executor/internal/danger"
	"github.com/saccade-run/saccade/executor/internal/tab"
	"github.com/saccade-run/saccade/services/words"
)

// allow refuses, where the policy says so, to let a press or a key activate a dangerous control.
// how is "pointer", "Enter" or "Space".
func (a *attempt) allow(t target, how string) error {
	if !a.Policy.GetGuardDangerous() || how == "" {
		return nil
	}
	var activated struct {
		Name string `json:"name"`
		Hint string `json:"hint"`
	}
	if err := a.call(t, "activatedBy", tab.Args{"key": how}, &activated); err != nil {
		return err
	}
	said := activated.Name
	if !strings.ContainsFunc(said, unicode.IsLetter) {
		said = activated.Hint // an icon has no other name
	}
	if how == "pointer" {
		return a.allowWords("its name", said)
	}
	return a.allowWords(fmt.Sprintf("%s would activate %s, which", how, words.Quote(said)), said)
}

func (a *attempt) allowWords(what, text string) error {
	if word, found := danger.Word(text, a.Policy.GetDangerousWords()); found && a.Policy.GetGuardDangerous() {
		if detail := what + " says " + words.Quote(word); !strings.HasSuffix(a.Policy.GetApproved(), ": "+detail) {
			return &tab.Refusal{Reason: "dangerous_action", Detail: detail}
		}
	}
	return nil
}
