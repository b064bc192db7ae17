package e2e

import (
	"context"
	"encoding/hex"
	"fmt"
	"maps"
	"net"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	collectorpb "go.opentelemetry.io/proto/otlp/collector/trace/v1"
	"google.golang.org/grpc"

	"github.com/saccade-run/saccade/e2e/harness"
)

type span struct {
	name, service, parent string
	attributes            map[string]string
}

// collector is an OTLP receiver that keeps spans by trace id and span id.
type collector struct {
	collectorpb.UnimplementedTraceServiceServer
	url    string
	mu     sync.Mutex
	traces map[string]map[string]span
}

func newCollector(t *testing.T) *collector {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	c := &collector{url: "http://" + listener.Addr().String(), traces: map[string]map[string]span{}}
	server := grpc.NewServer()
	collectorpb.RegisterTraceServiceServer(server, c)
	go func() { _ = server.Serve(listener) }()
	t.Cleanup(server.Stop)
	return c
}

func (c *collector) Export(_ context.Context, request *collectorpb.ExportTraceServiceRequest) (*collectorpb.ExportTraceServiceResponse, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, resource := range request.GetResourceSpans() {
		var service string
		for _, attribute := range resource.GetResource().GetAttributes() {
			if attribute.GetKey() == "service.name" {
				service = attribute.GetValue().GetStringValue()
			}
		}
		for _, scope := range resource.GetScopeSpans() {
			for _, s := range scope.GetSpans() {
				trace := hex.EncodeToString(s.GetTraceId())
				if c.traces[trace] == nil {
					c.traces[trace] = map[string]span{}
				}
				attributes := map[string]string{}
				for _, attribute := range s.GetAttributes() {
					attributes[attribute.GetKey()] = attribute.GetValue().GetStringValue()
				}
				c.traces[trace][hex.EncodeToString(s.GetSpanId())] = span{s.GetName(), service, hex.EncodeToString(s.GetParentSpanId()), attributes}
			}
		}
	}
	return &collectorpb.ExportTraceServiceResponse{}, nil
}

func (c *collector) trace(id string) map[string]span {
	c.mu.Lock()
	defer c.mu.Unlock()
	return maps.Clone(c.traces[id])
}

var phases = []string{"capture", "shape", "decide", "guard", "dispatch", "settle"}

func TestEachRunIsOneTraceAcrossFiveProcesses(t *testing.T) {
	receiver := newCollector(t)
	five := harness.FiveProcesses(t, "OTEL_EXPORTER_OTLP_ENDPOINT="+receiver.url)
	first, second := borrow(t, five.CLI), borrow(t, five.CLI)
	site := harness.NewSite(t, harness.Pages{"/": `<a href=/help>Help</a>`, "/help": "<h1>Answers</h1>"})
	five.CLI.Expect("decider_done", "--url", site.URL("/"), "click Help")
	replayed := five.CLI.Expect("replay_done", "--url", site.URL("/"), "click Help")
	five.Stop() // a process sends its last spans as it ends

	if first.TraceID == second.TraceID {
		t.Errorf("two runs share the trace %s", first.TraceID)
	}
	for _, result := range []harness.Result{first, second} {
		for _, problem := range traceProblems(receiver.trace(result.TraceID), result.Steps) {
			t.Errorf("trace %s: %s", result.TraceID, problem)
		}
	}
	var told []string
	for _, s := range receiver.trace(replayed.TraceID) {
		if s.name == "run" || s.name == "step" || s.name == "decide" || strings.HasPrefix(s.name, "ask ") {
			told = append(told, s.name+":"+s.attributes["saccade.cache"]+s.attributes["saccade.source"]+s.attributes["saccade.stop"])
		}
	}
	if slices.Sort(told); !slices.Equal(told, []string{"ask local:", "ask local:", "decide:", "decide:", "run:replayed", "step:replay", "step:replay"}) {
		t.Errorf("the replayed run has the spans %q", told)
	}
}

func traceProblems(spans map[string]span, steps int) (problems []string) {
	var roots []string
	services, turns := map[string]bool{}, map[string]map[string]int{}
	for _, s := range spans {
		services[s.service] = true
		if _, ok := spans[s.parent]; !ok {
			roots = append(roots, s.service+" "+s.name)
		}
		for id := s.parent; spans[id].name != ""; id = spans[id].parent {
			if spans[id].name == "step" {
				if turns[id] == nil {
					turns[id] = map[string]int{}
				}
				turns[id][s.name]++
			}
		}
	}
	if len(roots) != 1 {
		problems = append(problems, fmt.Sprintf("want one tree, but these spans have no parent: %q", roots))
	}
	names := strings.Join(slices.Sorted(maps.Keys(services)), " ")
	for _, service := range []string{"gateway", "orchestrator", "observer", "decider", "executor"} {
		if len(services) != 5 || !strings.Contains(names, service) {
			problems = append(problems, fmt.Sprintf("want five services with the %s among them, got %q", service, names))
		}
	}
	// A turn makes one decision, which may be a batch of actions.
	actions := 0
	for _, under := range turns {
		sent := under["dispatch"]
		actions += sent
		if under["guard"] < sent || under["settle"] < sent {
			problems = append(problems, fmt.Sprintf("want a guard and a settle span for each dispatch, got %v", under))
		}
		if sent+under["decide"] > 0 && (under["capture"] == 0 || under["shape"] == 0 || under["decide"] != 1) {
			problems = append(problems, fmt.Sprintf("want capture, shape and one decide span for a decision, got %v", under))
		}
	}
	if actions != steps {
		problems = append(problems, fmt.Sprintf("%d actions have %d dispatch spans", steps, actions))
	}
	return problems
}

func TestTheResultTimesEachPhaseWithoutACollector(t *testing.T) {
	result := borrow(t, harness.Shared(t))
	for _, phase := range phases {
		if result.Phases[phase] <= 0 {
			t.Errorf("no time for %s in %v", phase, result.Phases)
		}
	}
	wantAll(t, result.Stderr, phases...)
	if id, err := hex.DecodeString(result.TraceID); err != nil || len(id) != 16 || strings.Trim(result.TraceID, "0") == "" {
		t.Errorf("%q is not a trace id", result.TraceID)
	}
}

func TestTraceSaysWhyAStepWasSlow(t *testing.T) {
	slow := "/api/" + strings.Repeat("very-long-", 30)
	site := harness.NewSite(t, harness.Pages{"/": "<button onclick=\"fetch('" + slow + "').then(() => out.textContent = 'Sent \x1b]0;pwned\x07\x1b[2J')\">Send</button><p role=status id=out>"})
	site.HandleFunc(slow, func(http.ResponseWriter, *http.Request) { time.Sleep(300 * time.Millisecond) })
	cli := harness.Shared(t)
	result := cli.Expect("check_passed_after_step", "--url", site.URL("/"), "--until-text", "Sent", "click Send")
	waterfall := cli.Must("trace", result.RunID)
	t.Log("\n" + waterfall)
	for _, row := range []string{`open .* ms`, `decide .* by local`, `settle .*█.* waited for .*GET ` + site.URL(slow) + `(,|$)`} {
		if !regexp.MustCompile(`(?m)^ +` + row).MatchString(waterfall) {
			t.Errorf("there is no row %s", row)
		}
	}
	exported := cli.Must("trace", result.RunID, "--json")
	wantAll(t, exported, `"events":[{"sequence":1`, `"versions":`, `"history":`, result.TraceID, "pwned")
	if strings.ContainsAny(waterfall+exported, "\x1b\x07") {
		t.Error("the page's escapes reach the terminal")
	}
	wantAll(t, cli.Must("runs"), result.RunID)
	wantFault(t, cli, 1, "NOT_FOUND", "trace", "absent")
}
