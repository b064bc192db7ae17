package e2e

import (
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/saccade-run/saccade/e2e/harness"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
)

// The goals here are model-written.

// readings holds what a benchmark measured, by unit.
type readings map[string][]float64

func (s readings) add(unit string, value float64) { s[unit] = append(s[unit], value) }

func (s readings) time(unit string, work func()) {
	began := time.Now()
	work()
	s.add(unit, float64(time.Since(began).Microseconds())/1000)
}

func (s readings) median(unit string) float64 {
	return slices.Sorted(slices.Values(s[unit]))[len(s[unit])/2]
}

func (s readings) report(b *testing.B) {
	b.ReportMetric(0, "ns/op")
	for unit := range s {
		b.ReportMetric(s.median(unit), unit)
	}
}

// pursue runs a goal to its success, with nothing replayed or batched. It returns when each step was told of.
func (api publicAPI) pursue(b *testing.B, spec *saccadev1.RunSpec) (run *saccadev1.Run, told []time.Time) {
	spec.NoCache, spec.NoBatch = true, true
	events, err := api.StreamRun(b.Context(), &saccadev1.StreamRunRequest{Spec: spec})
	for err == nil && run == nil {
		var next *saccadev1.StreamRunResponse
		next, err = events.Recv()
		if run = next.GetEvent().GetFinished(); next.GetEvent().GetStep() != nil {
			told = append(told, time.Now())
		}
	}
	if !run.GetSuccess() {
		b.Errorf("the run failed: %v %v", run, err)
	}
	return run, told
}

func apiOf(b *testing.B, top *harness.Topology) publicAPI {
	return apiOn(harness.Dial(b, top.Addresses["gateway"], harness.Token))
}

// BenchmarkStep times whole steps on a page that does not navigate, in one process and in five.
func BenchmarkStep(b *testing.B) {
	var page, goal []string
	for _, name := range strings.Fields("Apple Birch Cedar Daisy Elder Fern Grape Hazel Iris") {
		page, goal = append(page, `<button onclick="out.append(this.innerText)">`+name+`</button>`), append(goal, "click "+name)
	}
	site, s := harness.NewSite(b, harness.Pages{"/": strings.Join(page, " ") + "<p id=out>"}), readings{}
	apis := map[string]publicAPI{"one": apiOf(b, harness.OneProcess(b)), "five": apiOf(b, harness.FiveProcesses(b))}
	for b.Loop() {
		for name, api := range apis {
			run, told := api.pursue(b, &saccadev1.RunSpec{Session: "bench", Url: site.URL("/"), Goal: strings.Join(goal, ", then ")})
			for i := 1; i < len(told); i++ {
				whole := float64(told[i].Sub(told[i-1]).Microseconds()) / 1000
				s.add("ms/step("+name+")", whole)
				for phase, ms := range run.GetHistory()[i].GetPhases() {
					if whole -= ms; name == "one" {
						s.add(phase+"-ms", ms)
					}
				}
				s.add("unphased-ms("+name+")", whole)
			}
		}
	}
	s.report(b)
	b.ReportMetric(s.median("ms/step(five)")/s.median("ms/step(one)"), "five/one")
}

// BenchmarkTwoLinks compares a goal with a bare script that knows its selectors, and with Playwright MCP.
// Each starts on the first page, in a browser that is running.
func BenchmarkTwoLinks(b *testing.B) {
	site, s := harness.NewSite(b, corridor), readings{}
	top := harness.OneProcess(b, onChromium)
	api, playwright := apiOf(b, top), startPlaywright(b)
	bare := startDebuggable(b, "chromium", "--headless", "--disable-features=RenderDocument,BackForwardCache", site.URL("/")).inspect(site.URL("/"))
	arrive := func(path string) {
		for !strings.Contains(bare.evaluate(`location.pathname + ":" + document.readyState`), `"`+path+`:complete`) {
			time.Sleep(time.Millisecond)
		}
	}
	const pause = 300 * time.Millisecond // for what the last one left running
	for b.Loop() {
		top.CLI.Must("open", site.URL("/"))
		time.Sleep(pause)
		s.time("ms(saccade)", func() {
			api.pursue(b, &saccadev1.RunSpec{Session: "default", Goal: "click One, then click Two"})
		})
		bare.call("Page.navigate", map[string]any{"url": site.URL("/")})
		time.Sleep(pause)
		s.time("ms(script)", func() {
			for _, path := range []string{"/1", "/2"} {
				bare.click(`a[href="` + path + `"]`)
				arrive(path)
			}
		})
		playwright("browser_navigate", "url", site.URL("/"))
		time.Sleep(pause)
		s.time("ms(playwright)", func() {
			playwright("browser_click", "target", `a[href="/1"]`)
			playwright("browser_click", "target", `a[href="/2"]`)
		})
	}
	if got := len(site.Received("/2")); got != 3*b.N {
		b.Errorf("the last page was reached %d times in %d rounds of three", got, b.N)
	}
	s.report(b)
	b.ReportMetric(s.median("ms(saccade)")/s.median("ms(script)"), "saccade/script")
	b.ReportMetric(s.median("ms(saccade)")/s.median("ms(playwright)"), "saccade/playwright")
}

func startPlaywright(b *testing.B) func(tool, argument, value string) {
	browser, err := exec.LookPath("chromium")
	if err != nil || os.Getenv("PLAYWRIGHT_MCP") == "" {
		b.Fatal("this needs chromium, and the PLAYWRIGHT_MCP that `make bench` sets")
	}
	server := exec.Command(os.Getenv("PLAYWRIGHT_MCP"), "--headless", "--isolated", "--no-sandbox", "--executable-path", browser, "--output-dir", b.TempDir())
	session, err := mcp.NewClient(&mcp.Implementation{Name: "bench"}, nil).Connect(b.Context(), &mcp.CommandTransport{Command: server}, nil)
	if err != nil {
		b.Fatal(err)
	}
	b.Cleanup(func() { _ = session.Close() })
	return func(tool, argument, value string) {
		if result, err := session.CallTool(b.Context(), &mcp.CallToolParams{Name: tool, Arguments: map[string]string{argument: value}}); err != nil || result.IsError {
			b.Fatalf("%s: %v %v", tool, result, err)
		}
	}
}

// BenchmarkCaptureGrowth times a snapshot of 2,000 controls and of 20,000, and weighs what the daemon allocates for it.
func BenchmarkCaptureGrowth(b *testing.B) {
	sizes, pages, s := []int{2000, 20000}, harness.Pages{}, readings{}
	for _, size := range sizes {
		var page strings.Builder
		for i := range size / 2 {
			fmt.Fprintf(&page, "<li><a href=/item/%d>Item %[1]d</a> <button>Edit</button>", i)
		}
		pages[fmt.Sprint("/", size)] = "<ul>" + page.String()
	}
	site, daemon := harness.NewSite(b, pages), startWatched(b)
	for b.Loop() {
		for _, size := range sizes {
			daemon.cli.Must("open", "--no-digest", site.URL(fmt.Sprint("/", size)))
			daemon.cli.Must("evaluate", "document.body.append('.')") // or the page might have been read ahead
			before := daemon.metric("go_memstats_alloc_bytes_total")
			s.time(fmt.Sprintf("ms(%d)", size), func() { daemon.cli.Must("snapshot", "-i") })
			s.add(fmt.Sprintf("MB(%d)", size), (daemon.metric("go_memstats_alloc_bytes_total")-before)/1e6)
		}
	}
	s.report(b)
}
