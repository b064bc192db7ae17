package roster

import (
	"strings"
	"testing"

	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/plans"
)

// pick gives the values, between bars, that meet a condition; or else the error.
func pick(values, condition string) string {
	var entries []*Entry
	for value := range strings.SplitSeq(values, "|") {
		entries = append(entries, &Entry{Title: value, Fields: []*saccadev1.Text{{Name: "Value", Value: value}}})
	}
	chosen, err := Select(entries, map[string]string{"value": condition}, func(text string) string {
		return plans.Fill(text, func(string) (string, bool) { return "> 5", true })
	})
	if err != nil {
		return err.Error()
	}
	var titles []string
	for _, entry := range chosen {
		titles = append(titles, entry.GetTitle())
	}
	return strings.Join(titles, "|")
}

func TestConditions(t *testing.T) {
	for _, c := range [][3]string{
		{"Draft|Draft 2|Sent", "draft", "Draft"},
		{"Draft|Paid|Sent", "= Draft or = Sent", "Draft|Sent"},
		{"Now or never|Now", "Now or never", "Now or never"},
		{"Draft||Sent", "!= Sent", "Draft|"},
		{"Draft||Sent", "", ""},
		{"on|off", "true", "on"},
		{"Work Projects|Workshop", "contains work", "Work Projects"},
		{"10% back|$5 off|5 left", "contains %", "10% back"},
		{"A-1 B|A 1|A-12", "contains A-1", "A-1 B"},
		{"a b|b c", "lacks a", "b c"},
		{"7|> 5", "{given}", "> 5"},
		{"$1,250.00|$999.99|-$2,000.00|($3,000.00)|—", ">= 1000", "$1,250.00"},
		{"$1,250.00|-$2,000.00|($3,000.00)", "< 0", "-$2,000.00|($3,000.00)"},
		{"1.250,50 €|999,00 €", "> 1000", "1.250,50 €"},
		{"1 250,50 €|999,00 €|12\u202f000,00 €", "> 1 000", "1 250,50 €|12\u202f000,00 €"},
		{"$100.00|$10.00", "100", "$100.00"},
		{"$100.00|$10.00", "1e2", "$100.00"},
		{"$100.00|$10.00", "= $100", "$100.00"},
		{"100 USD|10 USD", "100", "100 USD"},
		{"1.200,00 €|5,00 €|", "!= 1200", "5,00 €|"},
		{"$1.2M|$900k|$40", "> 1000000", "$1.2M"},
		{"–50.00|50.00-|5", "< 0", "–50.00|50.00-"},
		{".5|0.7|.25", "highest", "0.7"},
		{"1.250|1.5", "highest", "1.5"},
		{"2025-03-01|2026-03-01", "2025", "2025-03-01"},
		{"Mar 1, 2025|Apr 1, 2025", "= 2025-03", "Mar 1, 2025"},
		{"5|9", "> 1 AND < 7", "5"},
		{"4|5|9", "=> 5", "5|9"},
		{"5|9", "<> 5", "9"},
		{"5|9", "Highest", "9"},
		{"Low|Highest", "highest", "Highest"},
		{"Low|High", "Highest", ""},
		{"Draft|Paid|Sent", "Draft or Sent", "Draft|Sent"},
		{"Draft|Paid|Sent", "!= Draft or Sent", "Paid"},
		{"Now or never|Now", "!= Now or never", "Now"},
		{"not started|started", "not started", "not started"},
		{"old key|production key", "lacks\u00a0production\u00a0key", "old key"},
		{"Café|Cafe", "contains Cafe\u0301", "Café"},
		{"15% cashback on orders over $25|8% cashback", ">= 10%", "15% cashback on orders over $25"},
		{"1 member|47 members|8 members", "highest", "47 members"},
		{"3|10|7", "> 3 and < 10", "7"},
		{"Dec 31, 2025|1 Jan 2026|2026-01-02T09:00:00Z|Sept. 9, 2025", "< 2026-01-01", "Dec 31, 2025|Sept. 9, 2025"},
		{"Dec 31, 2025|1 Jan 2026", ">= 2026", "1 Jan 2026"},
		{"1 Jan 2026, 9:00 PM|2 Jan 2026", "<= 2026-01-01", "1 Jan 2026, 9:00 PM"},
		{"1 Jan 2026, 9:00 PM|2 Jan 2026", "2026-01-01", "1 Jan 2026, 9:00 PM"},
		{"1 Jan 2026, 9:00 PM|1 Jan 2026, 11:00 AM", "lowest", "1 Jan 2026, 11:00 AM"},
		{"30 Jun 2026|1 Jul 2026", "<= June 2026", "30 Jun 2026"},
		{"23/04/2026|03/05/2026", "> 2026-05-01", "03/05/2026"},
		{"2025年12月31日|2026年1月2日", "lowest", "2025年12月31日"},
	} {
		if got := pick(c[0], c[1]); got != c[2] {
			t.Errorf("%q among %q: got %q, want %q", c[1], c[0], got, c[2])
		}
	}
}

func TestWhatCannotBeComparedIsNotGuessed(t *testing.T) {
	for _, c := range [][3]string{
		{"Jan 5, 2026|2 days ago", "< 2026-01-01", `"2 days ago" cannot be compared`},
		{"3 hours ago|2 hours ago", "highest", "cannot be compared"},
		{"Feb 24|Mar 2", "lowest", "cannot be compared"},
		{"03/04/2026|04/03/2026", "lowest", "whether the day or the month"},
		{"2 GB|500 MB", "> 100", "not in one unit"},
		{"$5|€7", "highest", "not in one unit"},
		{"2 GB|5 GB", "> 100 MB", "not in the unit"},
		{"5|5|3", "highest", "several records"},
		{"5|3", "< 1.5e3", "neither a number nor a date"},
		{"1.200 €|950 €", "highest", "the thousands or the decimals"},
		{"1h 30m|2h 5m", "> 1", "cannot be compared"},
		{"a|b", "contains", "nothing after it"},
		{"Draft|Sent", "not Draft", `"!= Draft"`},
		{"5|3", "< soon", "neither a number nor a date"},
	} {
		if got := pick(c[0], c[1]); !strings.Contains(got, c[2]) {
			t.Errorf("%q among %q: got %q, want %q", c[1], c[0], got, c[2])
		}
	}
}
