package e2e

import (
	"encoding/json"
	"io"
	"net/http"
	"regexp"
	"strings"
	"testing"

	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/reflect/protoregistry"

	"github.com/saccade-run/saccade/decider/decidertest"
	"github.com/saccade-run/saccade/e2e/harness"
)

// ask sends "METHOD PATH" with headers in pairs, and returns the body of an answer that has that status.
func ask(t *testing.T, base string, status int, route, body string, headers ...string) string {
	t.Helper()
	method, path, _ := strings.Cut(route, " ")
	request := answered(http.NewRequestWithContext(t.Context(), method, base+path, strings.NewReader(body)))(t)
	request.Header.Set("Authorization", "Bearer "+harness.Token)
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	text := string(answered(io.ReadAll(response.Body))(t))
	if response.StatusCode != status {
		t.Errorf("%s: status %d, want %d: %s", route, response.StatusCode, status, text)
	}
	return regexp.MustCompile(`([:,]) +(["{\[tf\d])`).ReplaceAllString(text, "$1$2") // protojson varies its spacing
}

func TestHTTP(t *testing.T) {
	receiver := newCollector(t)
	model := decidertest.NewChat(t, decidertest.Choose(decidertest.Move{Operation: "click", Target: "Help"}))
	server := harness.StartReplica(t, []string{"OTEL_EXPORTER_OTLP_ENDPOINT=" + receiver.url, "SACCADE_CHAT_BASE_URL=" + model.URL, "SACCADE_CHAT_MODEL=small"},
		firstReplica, "--http-listen", "0")
	base, site := server.WebURL(), harness.NewSite(t, harness.Pages{"/": `<a href=/help>Help</a>`, "/help": "<h1>Answers</h1>"})
	spec := `{"spec": {"url": "` + site.URL("/") + `", "goal": "something is wrong here", "until": [{"text": "Answers"}]}}`

	t.Log("a run streams, in its caller's trace")
	const traceID, parentID = "4bf92f3577b34da6a3ce929d0e0e4736", "00f067aa0ba902b7"
	streamed := ask(t, base, 200, "POST /v1/runs:stream", spec, "Traceparent", "00-"+traceID+"-"+parentID+"-01")
	lines := strings.Split(strings.TrimSpace(streamed), "\n")
	var last struct {
		Result struct {
			Event struct {
				Finished struct {
					ID, TraceID string
					Verified    bool
				}
			}
		}
	}
	if err := json.Unmarshal([]byte(lines[len(lines)-1]), &last); err != nil || len(lines) != 3 || len(site.Received("/help")) != 1 {
		t.Fatalf("want a line each for the start, the step and the end: %s", streamed)
	}
	run := last.Result.Event.Finished
	if !run.Verified || run.TraceID != traceID {
		t.Errorf("got %+v", run)
	}
	if events := ask(t, base, 200, "GET /v1/runs/"+run.ID+"/events?afterSequence=1", "", "Accept", "text/event-stream"); strings.Count(events, "}\n\n") != 2 || !strings.HasPrefix(events, "data:") {
		t.Errorf("want two server-sent events: %q", events)
	}

	t.Log("single commands")
	wantAll(t, ask(t, base, 200, "POST /v1/sessions/web/open", `{"url": "`+site.URL("/")+`", "digest": true, "options": {"ephemeral": true}}`), `"text":"Help"`)
	wantAll(t, ask(t, base, 200, "POST /v1/sessions/web/act", `{"action": {"click": {"target": "text=Help"}}}`), "OUTCOME_DELIVERED")
	wantAll(t, ask(t, base, 200, "POST /v1/sessions/web/assert", `{"assertion": {"selector": "css=a"}, "timeout": "0.3s"}`), `"pass":false`)

	t.Log("errors have a code and a hint, and the door holds")
	other := []string{"Authorization", "Bearer " + harness.OtherToken, "Grpc-Metadata-Saccade-Owner", harness.Owner, "Saccade-Owner", harness.Owner}
	for code, bodies := range map[string][]string{
		"NOT_FOUND":         {ask(t, base, 404, "GET /v1/runs/"+run.ID, "", other...), ask(t, base, 404, "GET /v1/nothing", "")},
		"SESSION_NOT_FOUND": {ask(t, base, 404, "GET /v1/sessions/web/page", "", other...)},
		"UNAUTHENTICATED":   {ask(t, base, 401, "GET /v1/runs", "", "Authorization", "")},
		"PERMISSION_DENIED": {ask(t, base, 403, "POST /v1/runs", spec, "Origin", "https://evil.example"), ask(t, base, 403, "POST /v1/doctor", `{"settings": {}}`)},
		"INVALID_ARGUMENT": {
			ask(t, base, 400, "POST /v1/runs", strings.Replace(spec, "until", "untl", 1)), ask(t, base, 400, "POST /v1/runs", "{"),
			ask(t, base, 400, "POST /v1/runs", `{"spec": {"goal": "`+strings.Repeat("x", 10_001)+`"}}`),
		},
	} {
		for _, body := range bodies {
			wantAll(t, body, `"reason":"`+code+`"`, `"hint":`)
		}
	}

	t.Log("the document has every call that a remote caller may make")
	document := ask(t, base, 200, "GET /openapi.json", "", "Authorization", "")
	for file := range func(yield func(protoreflect.FileDescriptor) bool) {
		protoregistry.GlobalFiles.RangeFilesByPackage("saccade.v1", yield)
	} {
		for i := range file.Services().Len() {
			service := file.Services().Get(i)
			for j := range service.Methods().Len() {
				name := string(service.Name() + "_" + service.Methods().Get(j).Name())
				if strings.Contains(document, `"`+name+`"`) == (name == "AdminService_StopDaemon" || name == "AdminService_OpenConsole") {
					t.Errorf("%s is missing from the document, or should not be in it", name)
				}
			}
		}
	}

	t.Log("the spans follow the conventions for RPC and for models")
	server.Stop()
	var told []string
	for _, s := range receiver.trace(traceID) {
		if s.parent == parentID || s.name == "chat small" {
			told = append(told, s.name+" "+s.attributes["rpc.system.name"]+s.attributes["gen_ai.operation.name"]+" "+s.attributes["gen_ai.request.model"])
		}
	}
	wantAll(t, strings.Join(told, "\n"), "saccade.v1.RunService/StreamRun grpc", "chat small chat small")
}
