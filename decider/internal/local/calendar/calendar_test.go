package calendar_test

import (
	"testing"

	"github.com/saccade-run/saccade/decider/internal/local/calendar"
)

func TestForField(t *testing.T) {
	for _, c := range []struct{ text, kind, placeholder, want string }{
		{"03/04/2031", "date", "", "2031-03-04"},
		{"23/04/2031", "date", "", "2031-04-23"},
		{"3.4.2031", "date", "", "2031-04-03"},
		{"Friday, the 4th of April 2031", "date", "", "2031-04-04"},
		{"2031年4月5日", "date", "", "2031-04-05"},
		{"02/30/2031", "date", "", "02/30/2031"},
		{"3:45 pm", "time", "", "15:45"},
		{"12:05 AM", "time", "", "00:05"},
		{"May 2031", "month", "", "2031-05"},
		{"May 6, 2031 at 9am", "datetime-local", "", "2031-05-06T09:00"},
		{"2031-05-06", "text", "DD/MM/YYYY", "06/05/2031"},
		{"06/05/2031", "text", "DD/MM/YYYY", "06/05/2031"},
		{"May 6, 2031", "text", "", "May 6, 2031"},
	} {
		if got := calendar.ForField(c.text, c.kind, c.placeholder); got != c.want {
			t.Errorf("%q for %s %s: got %q, want %q", c.text, c.kind, c.placeholder, got, c.want)
		}
	}
}

func TestTitlesAreNotDatesInProse(t *testing.T) {
	months := calendar.Titles("Posted 4 March 2030\nPrev Next December\u00a02031\n2032年1月\nRoom 2031")
	if len(months) != 2 || months[0].Format("2006-01") != "2031-12" || months[1].Format("2006-01") != "2032-01" {
		t.Errorf("got %v", months)
	}
}
