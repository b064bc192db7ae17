package main

import (
	"bytes"
	"compress/gzip"
	"embed"
	"fmt"
	"io"
	"io/fs"
	"path"
	"strings"

	"google.golang.org/protobuf/encoding/protojson"

	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
)

//go:embed pages/*.jsonl.gz
var pageFiles embed.FS

type element = saccadev1.Element

type site struct {
	name  string
	pages []*saccadev1.Observation
}

func loadSites() ([]site, error) {
	files, _ := fs.Glob(pageFiles, "pages/*") // the pattern is well formed
	var sites []site
	for _, file := range files {
		pages, err := loadPages(file)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", file, err)
		}
		sites = append(sites, site{strings.TrimSuffix(path.Base(file), ".jsonl.gz"), pages})
	}
	return sites, nil
}

func loadPages(file string) ([]*saccadev1.Observation, error) {
	packed, _ := pageFiles.ReadFile(file) // it is embedded
	reader, err := gzip.NewReader(bytes.NewReader(packed))
	if err != nil {
		return nil, err
	}
	text, err := io.ReadAll(reader)
	if err != nil {
		return nil, err
	}
	var pages []*saccadev1.Observation
	for line := range bytes.Lines(text) {
		page := &saccadev1.Observation{}
		if err := protojson.Unmarshal(line, page); err != nil {
			return nil, err
		}
		pages = append(pages, page)
	}
	return pages, nil
}
