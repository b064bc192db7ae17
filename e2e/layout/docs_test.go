package layout

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

func read(t *testing.T, name string) string {
	t.Helper()
	text, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func TestTheAPIPageExplainsEveryErrorCode(t *testing.T) {
	page := read(t, root+"/docs/api.md")
	codes := regexp.MustCompile(`Code = "(\w+)"`).FindAllStringSubmatch(read(t, root+"/services/fault/code.go"), -1)
	if len(codes) == 0 {
		t.Fatal("found no codes")
	}
	for _, code := range codes {
		if !strings.Contains(page, "| `"+code[1]+"` |") {
			t.Errorf("docs/api.md has no row for %s", code[1])
		}
	}
}

func TestLinksInTheDocsLeadToFiles(t *testing.T) {
	pages, _ := filepath.Glob(root + "/docs/*.md") // the pattern is well formed
	relativeLink := regexp.MustCompile(`\]\(([^):#]+)[)#]`)
	for _, page := range append(pages, root+"/README.md") {
		for _, link := range relativeLink.FindAllStringSubmatch(read(t, page), -1) {
			if _, err := os.Stat(filepath.Join(filepath.Dir(page), link[1])); err != nil {
				t.Errorf("%s: %v", page, err)
			}
		}
	}
}
