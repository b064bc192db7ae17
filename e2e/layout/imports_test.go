// Package layout tests the repository itself: who may import what, and that the docs keep up.
package layout

import (
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
)

const (
	module = "github.com/saccade-run/saccade/"
	root   = "../.."
)

var services = []string{"executor", "observer", "decider", "orchestrator", "gateway"}

// privileges lists imports, each with all below it, and the only folders that may have them.
var privileges = []struct {
	what             string
	imports, holders []string
}{
	{"speak CDP", []string{"github.com/chromedp"}, []string{"executor"}},
	{"start programs", []string{"os/exec"}, []string{"executor", "cmd/internal", "examples"}},
	// A running browser gives its CDP address over HTTP.
	{"speak HTTP to models or to the network", []string{"net/http"}, []string{"decider", "gateway", "examples", "executor/internal/devtools", "services/httpdoor", "services/host", "services/ops"}},
	{"use a model vendor's SDK", []string{"github.com/openai", "github.com/anthropics"}, []string{"decider/internal/chat"}},
	{"touch a database", []string{"database/sql", "modernc.org/sqlite", "github.com/jackc", "github.com/pressly", "github.com/riverqueue"}, []string{"orchestrator"}},
	{"expose other protocols", []string{"github.com/grpc-ecosystem/grpc-gateway", "github.com/modelcontextprotocol", "github.com/coder/websocket"}, []string{"gateway"}},
	{"call the executor", []string{module + "proto/saccade/executor"}, []string{"executor", "observer", "orchestrator", "proto"}},
	{"call the observer", []string{module + "proto/saccade/observer"}, []string{"observer", "orchestrator"}},
	{"call the decider", []string{module + "proto/saccade/decider"}, []string{"decider", "orchestrator", "proto"}},
}

// duties lists names whose mere use is one service's job.
var duties = []struct {
	what           string
	names, holders []string
}{
	{"read a raw capture, and so decide what a reader is shown", []string{".CaptureRequest", ".CaptureResponse"}, []string{"executor", "observer", "proto"}},
	{"use a model's key", []string{".APIKey)", ".FallbackAPIKey)"}, []string{"decider", "cmd/internal", "services/config"}},
	// The egress proxy serves the executor's own browsers, on loopback, and the shortcut the home's own user.
	{"listen", []string{"net.Listen", "http.ListenAndServe"}, []string{"gateway", "services", "examples", "executor/internal/egress", "cmd/internal/shortcut/server"}},
}

type file struct {
	path, text string
	imports    []string
}

// productFiles reads the root module's Go files for every platform, without tests and their fakes.
func productFiles(t *testing.T) []file {
	var files []file
	err := fs.WalkDir(os.DirFS(root), ".", func(name string, entry fs.DirEntry, err error) error {
		base := path.Base(name)
		switch {
		case err != nil || name == ".":
			return err
		case entry.IsDir() && (base[0] == '.' || strings.HasSuffix(base, "test") || slices.Contains([]string{"e2e", "node_modules", "testdata"}, base)):
			return fs.SkipDir
		case path.Ext(name) != ".go" || strings.HasSuffix(name, "_test.go"):
			return nil
		}
		text, err := os.ReadFile(filepath.Join(root, name))
		if err != nil {
			return err
		}
		parsed, err := parser.ParseFile(token.NewFileSet(), name, text, parser.ImportsOnly)
		if err != nil {
			return err
		}
		f := file{path: name, text: string(text)}
		for _, spec := range parsed.Imports {
			imported, _ := strconv.Unquote(spec.Path.Value)
			f.imports = append(f.imports, imported)
		}
		files = append(files, f)
		return nil
	})
	if err != nil || len(files) == 0 {
		t.Fatalf("cannot read the product's files: %v", err)
	}
	return files
}

func within(name string, folders ...string) bool {
	return slices.ContainsFunc(folders, func(folder string) bool { return name == folder || strings.HasPrefix(name, folder+"/") })
}

func TestAServiceImportsOnlyContractsAndSharedCode(t *testing.T) {
	for _, f := range productFiles(t) {
		top, _, _ := strings.Cut(f.path, "/")
		allowed := []string{"proto", "services", top}
		switch {
		case top == "proto":
			allowed = []string{"proto"}
		case within(f.path, "cmd/saccaded"):
			allowed = append(allowed, services...)
		}
		for _, imported := range f.imports {
			if own, ok := strings.CutPrefix(imported, module); ok && !within(own, allowed...) {
				t.Errorf("%s imports %s, but may import only %v", f.path, own, allowed)
			}
		}
	}
}

func TestEachPrivilegeStaysWithItsService(t *testing.T) {
	files := productFiles(t)
	for _, rule := range privileges {
		for _, f := range files {
			for _, imported := range f.imports {
				if within(imported, rule.imports...) && !within(f.path, rule.holders...) {
					t.Errorf("%s imports %s, but only %v may %s", f.path, imported, rule.holders, rule.what)
				}
			}
		}
	}
	for _, rule := range duties {
		uses := 0
		for _, f := range files {
			if slices.ContainsFunc(rule.names, func(name string) bool { return strings.Contains(f.text, name) }) {
				if uses++; !within(f.path, rule.holders...) {
					t.Errorf("%s uses one of %v, but only %v may %s", f.path, rule.names, rule.holders, rule.what)
				}
			}
		}
		if uses == 0 {
			t.Errorf("nothing uses %v, so the rule on who may %s is out of date", rule.names, rule.what)
		}
	}
}

func TestNoPackageIsAGrabBag(t *testing.T) {
	for _, f := range productFiles(t) {
		if slices.Contains([]string{"util", "utils", "common", "helper", "helpers"}, path.Base(path.Dir(f.path))) {
			t.Errorf("%s: name the package for its one job", f.path)
		}
	}
}

// The client starts once for each command, so it pays for all that it links each time.
func TestTheClientLinksNoServerCode(t *testing.T) {
	forbidden := []string{
		module + "services/rpc", module + "proto/saccade/executor", module + "proto/saccade/observer", module + "proto/saccade/decider",
		"github.com/chromedp", "buf.build/go/protovalidate", "go.opentelemetry.io/otel/sdk", "github.com/grpc-ecosystem",
		"google.golang.org/grpc/reflection", "database/sql", "github.com/modelcontextprotocol", "github.com/openai", "github.com/anthropics",
	}
	for _, service := range services {
		forbidden = append(forbidden, module+service)
	}
	list := exec.Command("go", "list", "-deps", module+"cmd/saccade")
	list.Stderr = os.Stderr
	out, err := list.Output()
	if err != nil {
		t.Fatal(err)
	}
	for linked := range strings.FieldsSeq(string(out)) {
		if within(linked, forbidden...) && linked != "database/sql/driver" {
			t.Errorf("the client links %s", linked)
		}
	}
}
