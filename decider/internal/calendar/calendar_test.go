package calendar_test

import (
	"testing"

	"github.com/saccade-run/saccade/decider/internal/calendar"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
)

type field = saccadev1.Element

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
		if got, err := calendar.ForField(c.text, &field{InputType: c.kind, Placeholder: c.placeholder}); got != c.want {
			t.Errorf("%q for %s %s: got %q and %v, want %q", c.text, c.kind, c.placeholder, got, err, c.want)
		}
	}
}

func TestADateTakesTheFormThatItsFieldShows(t *testing.T) {
	for _, c := range []struct {
		text  string
		field *field
		want  string
	}{
		{"15/04/2031", &field{Placeholder: "YYYY-MM-DD"}, "2031-04-15"},
		{"4/15/31", &field{Name: "Start (yyyy/mm/dd)"}, "2031/04/15"},
		{"04/04/2031", &field{Placeholder: "YYYY-MM-DD"}, "2031-04-04"},
		{"3.4.2031", &field{Placeholder: "YYYY-MM-DD"}, "2031-04-03"},
		{"3.4.2031", &field{Placeholder: "MM/DD/YYYY"}, "04/03/2031"},
		{"15/04/2031", &field{Placeholder: "mm/dd/yyyy"}, "04/15/2031"},
		{"3-4-2031", &field{Hint: "Format: DD/MM/YY"}, "03/04/31"},
		{"April 3, 2031", &field{Placeholder: "TT.MM.JJJJ"}, "03.04.2031"},
		{"2031-04-03", &field{Placeholder: "jj/mm/aaaa"}, "03/04/2031"},
		{"2031-04-03", &field{Placeholder: "ДД.ММ.ГГГГ"}, "03.04.2031"},
		{"2031-04-03", &field{Placeholder: "DD MMM YYYY"}, "03 Apr 2031"},
		{"2031-04-03", &field{Placeholder: "MMM D, YYYY"}, "Apr 3, 2031"},
		{"2031-04-03", &field{Placeholder: "yyyy年mm月dd日"}, "2031年04月03日"},
		{"3 April 2031", &field{Placeholder: "YYYYMMDD"}, "20310403"},
		{"May 2031", &field{Placeholder: "MM / YY"}, "05 / 31"},
		{"05/31", &field{Placeholder: "MM / YY"}, "05 / 31"},
		{"15/04/2031 09:30", &field{Placeholder: "YYYY-MM-DD HH:MM"}, "2031-04-15 09:30"},
		{"2031-04-03", &field{Placeholder: "e.g. 31/12/2025"}, "03/04/2031"},
		{"3 April 2031", &field{Value: "2030-01-31"}, "2031-04-03"},
		{"3/4/2031", &field{Value: "01/02/2030"}, "3/4/2031"},
		{"Ada", &field{Placeholder: "A name, or YYYY-MM-DD"}, "Ada"},
		{"", &field{Placeholder: "YYYY-MM-DD"}, ""},
		{"15/04/2031", &field{Name: "Size in mm", Value: "due on 2030-01-31"}, "15/04/2031"},
	} {
		if got, err := calendar.ForField(c.text, c.field); got != c.want || err != nil {
			t.Errorf("%q for %v: got %q and %v, want %q", c.text, c.field, got, err, c.want)
		}
	}
}

func TestADateIsNotGuessed(t *testing.T) {
	iso := &field{Placeholder: "YYYY-MM-DD"}
	for text, into := range map[string]*field{
		"03/04/2031": iso, "31/02/2031": iso, "tomorrow": iso, "next Friday": iso, "April 15": iso, "15 avril 2031": iso,
		"3 April 2031": {Placeholder: "01/02/2030"},
	} {
		if got, err := calendar.ForField(text, into); err == nil {
			t.Errorf("%q for %v: got %q", text, into, got)
		}
	}
	if day, _ := calendar.DayFor("03/04/2031", &field{Placeholder: "DD/MM/YYYY"}); day.Month() != 4 {
		t.Errorf("a picker that shows the day first is to go to %v", day)
	}
}

func TestTitlesAreNotDatesInProse(t *testing.T) {
	months := calendar.Titles("Posted 4 March 2030\nPrev Next December\u00a02031\n2032年1月\nRoom 2031")
	if len(months) != 2 || months[0].Format("2006-01") != "2031-12" || months[1].Format("2006-01") != "2032-01" {
		t.Errorf("got %v", months)
	}
}
