package e2e

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/saccade-run/saccade/e2e/harness"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
)

// The goals here are model-written.

// watched is a daemon whose metrics are read.
type watched struct {
	publicAPI
	cli    *harness.CLI
	home   string
	metric func(name string) float64
}

func startWatched(b *testing.B) watched {
	server := harness.StartReplica(b, []string{"SACCADE_RATE_LIMIT=100000"}, firstReplica, "--ops-listen", "127.0.0.1:0")
	address := server.Await(func(line string) string {
		var entry record
		if json.Unmarshal([]byte(line), &entry) == nil && entry.Msg == "serving probes and metrics" {
			return entry.Address
		}
		return ""
	})
	token, err := os.ReadFile(filepath.Join(server.Home, "metrics-token"))
	if err != nil {
		b.Fatal(err)
	}
	return watched{
		apiOn(harness.Dial(b, server.Address, harness.Token)), harness.New(b).With("SACCADE_SERVER=" + server.Address), server.Home,
		func(name string) float64 {
			return scrape(b, address, strings.TrimSpace(string(token)))[name]
		},
	}
}

// browserMemory is the proportional set size of the daemon's browsers, in MB.
func (w watched) browserMemory(b *testing.B) (total float64) {
	for pid := range browsersOf(b, w.home) {
		sizes, _ := os.ReadFile(fmt.Sprintf("/proc/%d/smaps_rollup", pid))
		_, rest, _ := strings.Cut(string(sizes), "\nPss:")
		kilobytes, _ := strconv.ParseFloat(strings.Fields(rest + " 0")[0], 64) // a process that has ended counts for nothing
		total += kilobytes / 1000
	}
	return total
}

var switchPage = harness.Pages{"/": `<button onclick="this.after('Saved')">Save</button>`}

func saving(site *harness.Site, session string) *saccadev1.RunSpec {
	return &saccadev1.RunSpec{Url: site.URL("/"), Goal: "click Save", Session: session}
}

// BenchmarkPrivateSessions times the start of a private session with a spare and without, weighs 50 of them,
// and counts runs a second, each in a fresh one.
func BenchmarkPrivateSessions(b *testing.B) {
	site, daemon, s := harness.NewSite(b, switchPage), startWatched(b), readings{}
	open := func(name string) { daemon.cli.Must("-s", name, "open", "--ephemeral", site.URL("/")) }
	for b.Loop() {
		daemon.pursue(b, saving(site, ""))
		for range 7 {
			time.Sleep(time.Second)
			for _, unit := range []string{"open-ms(spare)", "open-ms(none)"} {
				run, _ := daemon.pursue(b, saving(site, ""))
				s.add(unit, run.GetPhases()["open"])
			}
		}
		for _, callers := range []int{1, 2, 4, 8} {
			const runs = 24
			var group sync.WaitGroup
			began := time.Now()
			for range callers {
				group.Go(func() {
					for range runs / callers {
						daemon.pursue(b, saving(site, ""))
					}
				})
			}
			group.Wait()
			s.add(fmt.Sprintf("runs/s(%d)", callers), runs/time.Since(began).Seconds())
		}
		open("first")
		one := daemon.browserMemory(b)
		for i := range 49 {
			open(fmt.Sprint("s", i))
		}
		s.add("MB(first)", one)
		s.add("MB/further", (daemon.browserMemory(b)-one)/49)
		daemon.cli.Must("-s", "first", "click", "text=Save")
		daemon.cli.Must("close", "--all")
	}
	s.report(b)
}

// BenchmarkSoak reads the daemon's size after 200, 1,000 and 2,000 runs, four at once. One in ten has a fresh session.
func BenchmarkSoak(b *testing.B) {
	const callers = 4
	site, daemon, s := harness.NewSite(b, switchPage), startWatched(b), readings{}
	for b.Loop() {
		done := 0
		for _, mark := range []int{200, 1000, 2000} {
			var group sync.WaitGroup
			for caller := range callers {
				group.Go(func() {
					for i := range (mark - done) / callers {
						session := fmt.Sprint("s", caller)
						if i%10 == 0 {
							session = ""
						}
						spec := saving(site, session)
						spec.SessionOptions = &saccadev1.SessionOptions{Ephemeral: true}
						daemon.pursue(b, spec)
					}
				})
			}
			group.Wait()
			done = mark
			daemon.cli.Must("close", "--all") // an open session remembers its last receipts
			time.Sleep(time.Second)
			s.add(fmt.Sprintf("goroutines(%d)", mark), daemon.metric("go_goroutines"))
			s.add(fmt.Sprintf("fds(%d)", mark), daemon.metric("process_open_fds"))
			s.add(fmt.Sprintf("MB(%d)", mark), daemon.metric("process_resident_memory_bytes")/1e6)
			s.add(fmt.Sprintf("heap-MB(%d)", mark), daemon.metric("go_memstats_next_gc_bytes")/2e6) // the goal is twice what lives
		}
	}
	s.report(b)
}
