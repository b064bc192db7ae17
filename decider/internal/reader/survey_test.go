package reader_test

import (
	"strings"
	"testing"

	"github.com/saccade-run/saccade/decider/internal/reader"
)

func TestOnlyAGoalOfGesturesMayLeaveEditsUnsaved(t *testing.T) {
	for goal, want := range map[string]bool{
		"type Ada into First name": true, "type 4 into Deck, 12/31 into Expiry and 7 into Berth": true,
		`type "Ada" into Name and "Oslo" into City`: true,
		"select Aisle from Seat and Fish from Meal": true,
		"type Ada into Name and make it private":    false,
		"tick Meal and Bicycle":                     true, "choose Business from Class": true, "在城市里输入上海": true,
		"set City to Oslo, but don't save": true, "search for Oslo": true,
		"assign it to Ada King": false, "make the ticket private": false, "change Courier to Swift": false, "set City to Oslo": false,
		"turn off Newsletter": false, "First name: Ada, Last name: King": false, "bring my address up to date": false,
	} {
		if got := reader.Survey(goal, nil).GetLeavesEdits(); got != want {
			t.Errorf("%s: got %v", goal, got)
		}
	}
}

func TestAPasswordIsLabelledAsOne(t *testing.T) {
	for goal, want := range map[string]string{
		"log in as ada with password plain":                      "plain",
		"log in as ada with password password":                   "password",
		"login as admin/s3cret":                                  "s3cret",
		"sign in with mira / fern-9, then open Users":            "fern-9",
		"Can you sign me in? Username is kim, password is fern9": "fern9",
		`log in as Ada King, password “a, b"`:                    "a, b",
		`type "two words" into Password`:                         "two words",
		"type salt and  pepper into the password field":          "salt and  pepper",
		"enter kim as the username and plain as the password":    "plain",
		"enter username ada, password fern":                      "fern",
		"set the password to two words and save":                 "two words",
		"set the password for Ada to plain":                      "plain",
		"1. open Users\n2. Password: plain":                      "plain",
		"user: ada password: plain":                              "plain",
		"in the Password field type plain":                       "plain",
		"create a user called kim with password plain":           "plain",
		"add a user with password x-1 and role Editor":           "x-1",
		"密码填 s3same":                                             "s3same",
		"用户名填ada密码填x1点登录":                                        "x1",
		"登录：用户名 admin，密码 s3cret":                                 "s3cret",
		"用户名：admin 密码：s3cret 登录":                                 "s3cret",
		"输入用户名 ada 和密码 x1，点登录":                                   "x1",
		"click Password reset":                                   "",
		"open the password settings":                             "",
	} {
		got := ""
		for _, value := range reader.Survey(goal, nil).GetValues() {
			if label := strings.ToLower(value.GetLabel()); strings.Contains(label, "password") || strings.Contains(label, "密码") {
				got = goal[value.GetOffset():][:len(value.GetText())]
			}
		}
		if got != want {
			t.Errorf("%s: got %q", goal, got)
		}
	}
}
