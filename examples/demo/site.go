package main

import (
	"embed"
	"fmt"
	"html/template"
	"io"
	"log"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"sync"
)

//go:embed site
var files embed.FS

var pages = template.Must(template.ParseFS(files, "site/*.tmpl"))

type evening struct{ ID, Title, Day, About string }

var evenings = []evening{
	{"moon", "Craters of the Moon", "Tuesday", "Follow the edge of the lunar night, where the shadows are longest."},
	{"jupiter", "Jupiter and its moons", "Wednesday", "Four bright moons change places while you watch."},
	{"saturn", "The rings of Saturn", "Friday", "The great refractor shows the gap between the two bright rings."},
	{"titan", "Finding Titan", "Saturday", "Pick out the largest moon of Saturn from the stars behind it."},
	{"orion", "The Orion Nebula", "Sunday", "A cloud in which stars are forming, 1,300 light years away."},
	{"mars", "Mars up close", "Monday", "Dark plains and a polar cap, if the air is steady."},
}

// observatory is the demo's site. It notes what visitors ask of it, which is the proof of the run.
type observatory struct {
	mu      sync.Mutex
	pending []string
	out     io.Writer
}

func (o *observatory) handler() http.Handler {
	mux := http.NewServeMux()
	mux.Handle("GET /site/style.css", http.FileServerFS(files))
	mux.HandleFunc("GET /{$}", o.list)
	mux.HandleFunc("GET /evenings/{id}", o.page("evening.tmpl"))
	mux.HandleFunc("POST /evenings/{id}", o.page("reserved.tmpl"))
	return mux
}

func (o *observatory) list(w http.ResponseWriter, r *http.Request) {
	query := r.FormValue("q")
	found := slices.DeleteFunc(slices.Clone(evenings), func(e evening) bool {
		return !strings.Contains(strings.ToLower(e.Title+" "+e.About), strings.ToLower(query))
	})
	o.render(w, r, "list.tmpl", map[string]any{"Query": query, "Evenings": found})
}

func (o *observatory) page(name string) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		i := slices.IndexFunc(evenings, func(e evening) bool { return e.ID == r.PathValue("id") })
		if i < 0 || r.ParseForm() != nil {
			http.NotFound(w, r)
			return
		}
		o.render(w, r, name, map[string]any{"Evening": evenings[i], "Form": r.PostForm})
	}
}

func (o *observatory) render(w http.ResponseWriter, r *http.Request, name string, data any) {
	fields, _ := url.QueryUnescape(r.Form.Encode()) // what Encode wrote is well formed
	o.note(strings.TrimSpace(fmt.Sprintf("%-4s %s  %s", r.Method, r.URL.Path, strings.ReplaceAll(fields, "&", "  "))))
	if err := pages.ExecuteTemplate(w, name, data); err != nil {
		log.Print(err)
	}
}

func (o *observatory) note(request string) {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.pending = append(o.pending, request)
	o.flush()
}

// report writes the requests so far to out, and later ones as they come.
func (o *observatory) report(out io.Writer) {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.out = out
	o.flush()
}

func (o *observatory) flush() {
	if o.out == nil {
		return
	}
	for _, request := range o.pending {
		fmt.Fprintln(o.out, " ", request)
	}
	o.pending = nil
}
