package planner

import (
	"cmp"
	_ "embed"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/saccade-run/saccade/decider/internal/chat"
	"github.com/saccade-run/saccade/decider/internal/outline"
	"github.com/saccade-run/saccade/decider/internal/roster"
	deciderv1 "github.com/saccade-run/saccade/proto/saccade/decider/v1"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/plans"
	"github.com/saccade-run/saccade/services/relevance"
)

// instructions is the same in every request of every run, so that a server can cache it.
//
//go:embed instructions.txt
var instructions string

// The room for each part of a request, in characters. A model that has asked to see a page gets more of it.
const (
	pageRoom, judgingRoom = 7000, 12000
	mapRoom, laterMapRoom = 2500, 900
	valuesRoom            = 24000
	mostSteps             = 40
)

// request is a prompt that is being written.
type request struct {
	Brief
	strings.Builder
	shrinks int
}

func (b Brief) prompt(shrinks int, mistake error) chat.Prompt {
	r := &request{Brief: b, shrinks: shrinks}
	r.section("Goal", outline.Line(b.GetText(), len(b.GetText())))
	r.section("Today", time.Now().Format("Monday 2006-01-02"))
	r.given()
	r.site()
	r.progress()
	r.section("The page now", strings.TrimSuffix(outline.Of(b.Page, outline.Options{About: r.about(), Room: r.room(r.pageRoom()), Whole: r.Judging}), "\n"))
	r.section("Why you are asked", r.why()...)
	if mistake != nil {
		r.section("Mistake", " Your last reply was "+outline.Line(mistake.Error(), 600)+". Answer again.")
	}
	return chat.Prompt{System: instructions, User: r.String(), Schema: schema(), Described: true, Abridged: true}
}

func (r *request) section(heading string, lines ...string) {
	if lines = slices.DeleteFunc(lines, func(line string) bool { return line == "" }); len(lines) > 0 {
		r.WriteString("# " + heading + "\n" + strings.Join(lines, "\n") + "\n")
	}
}

func (r *request) room(whole int) int { return whole >> r.shrinks }

func (r *request) pageRoom() int {
	if r.Judging {
		return judgingRoom
	}
	return pageRoom
}

// about is the words by which the parts of a page are ranked.
func (r *request) about() string {
	return strings.Join(slices.Concat([]string{r.GetText(), r.Why}, plans.Words(&saccadev1.Plan{Steps: r.Left})), " ")
}

// quoted keeps some words that may be a page's on one indented line.
func quoted(text string) string { return " " + outline.Line(text, 1000) }

func (r *request) given() {
	var lines []string
	for _, text := range r.Texts {
		line := fmt.Sprintf("%q", text.GetValue())
		if plans.IsName(text.GetName()) {
			line = "{" + text.GetName() + "} = " + line
		}
		lines = append(lines, line)
	}
	r.section("Given texts", lines...)
	r.section("Given files", strings.Join(r.Files, ", "))
}

// site writes the map, with the labels of the places that speak most of the goal, and then the pages that were seen.
func (r *request) site() {
	index := relevance.New(r.about())
	order := make([]int, len(r.Places))
	for i, place := range r.Places {
		index.Add(strings.Join(place.GetWay(), " "), place.GetLabels()...)
		order[i] = i
	}
	scores := index.Scores()
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(scores[b], scores[a]) })
	spread := map[string]int{}
	for _, place := range r.Places {
		for _, label := range place.GetLabels() {
			spread[label]++
		}
	}
	everywhere := func(label string) bool { return spread[label] > max(4, len(r.Places)/2) }
	room, lines := r.room(mapRoom), make([]string, len(r.Places))
	if r.GetRequests() > 0 {
		room = r.room(laterMapRoom)
	}
	for _, i := range order {
		way := r.Places[i].GetWay()
		line := quoted(strings.Join(way, " > "))
		seen := slices.ContainsFunc(r.Sights, func(sight *deciderv1.Sight) bool { return slices.Equal(sight.GetWay(), way) })
		if labels := outline.Line(strings.Join(slices.DeleteFunc(slices.Clone(r.Places[i].GetLabels()), everywhere), "; "), max(room/3, 0)); scores[i] > 0 && !seen && labels != "" && room > 300 {
			line += ": " + labels
		}
		if len(way) > 0 && len(line) <= room {
			lines[i], room = line, room-len(line)
		}
	}
	r.section("Places of the site", lines...)
	for _, sight := range r.Sights[:len(r.Sights)>>r.shrinks] {
		r.section("A page seen earlier", quoted("Reached by: "+strings.Join(sight.GetWay(), " > ")), strings.TrimSuffix(sight.GetOutline(), "\n"))
	}
}

func (r *request) progress() {
	r.section("Steps done", r.steps(r.Done[max(0, len(r.Done)-r.room(mostSteps)):], len(r.Done))...)
	r.section("What the last actions did", each(r.Effects, quoted)...)
	r.section("Steps not done, which your reply replaces", r.steps(r.Left[:min(len(r.Left), r.room(mostSteps))], len(r.Left))...)
	r.section("Your notes", each(r.GetNotes(), quoted)...)
	r.section("Earlier failures", each(r.GetMisses(), func(miss string) string { return " " + outline.Line(miss, 200) })...)
	r.section("Read so far", r.values()...)
}

func each(texts []string, change func(string) string) (changed []string) {
	for _, text := range texts {
		changed = append(changed, change(text))
	}
	return changed
}

// steps writes some of so many steps.
func (r *request) steps(steps []*saccadev1.PlanStep, of int) (lines []string) {
	for _, step := range steps {
		lines = append(lines, " "+plans.Line(asWritten(step)))
	}
	if of > len(steps) {
		lines = append(lines, fmt.Sprintf(" (and %d more)", of-len(steps)))
	}
	return lines
}

func (r *request) values() (lines []string) {
	for _, value := range r.Values {
		line := "{" + value.GetName() + "} = " + value.GetValue()
		if value.GetRecord() != "" {
			line = "For " + value.GetRecord() + ", " + line
		}
		if entries := value.GetEntries(); len(entries) > 0 {
			line += " records, columns " + strings.Join(roster.Columns(entries[0]), "|")
		}
		lines = append(lines, " "+outline.Line(line, r.room(judgingRoom)/2))
		for _, entry := range value.GetEntries() {
			lines = append(lines, " "+quoted(roster.Line(entry)))
		}
	}
	room := r.room(valuesRoom)
	for i, line := range lines {
		if room -= len(line); room < 0 {
			return append(lines[:i], fmt.Sprintf(" (%d more lines are not shown; narrow them with where)", len(lines)-i))
		}
	}
	return lines
}

func (r *request) why() []string {
	lines := []string{quoted(r.Why)}
	if r.Why == "" {
		lines = nil
	}
	if r.GetRest() != "" && r.GetRequests() == 0 {
		lines = append(lines, "The steps done should cover the start of the goal. Plan only the rest: "+outline.Line(r.GetRest(), len(r.GetRest())))
	}
	if r.Record != "" {
		lines = append(lines, quoted("Until a find or a go, steps are about the record "+r.Record))
	}
	return lines
}
