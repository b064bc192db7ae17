package tab

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/target"
	"google.golang.org/protobuf/proto"

	"github.com/saccade-run/saccade/executor/internal/devtools"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
)

type download struct {
	guid string
	info *saccadev1.Download
}

// partialDir holds downloads, under names of the browser's, until they are whole.
func (g *Group) partialDir() string { return filepath.Join(g.options.DownloadDir, ".partial") }

// Downloads returns the downloads that have begun since then; all of them for the zero Mark.
func (g *Group) Downloads(since Mark) []*saccadev1.Download {
	g.browser.mu.Lock()
	defer g.browser.mu.Unlock()
	var found []*saccadev1.Download
	for _, d := range g.downloads[since.downloads:] {
		found = append(found, proto.CloneOf(d.info))
	}
	return found
}

func (g *Group) downloadBegan(e browser.EventDownloadWillBegin) {
	i := slices.IndexFunc(g.tabs, func(t *Tab) bool { return t.frames[e.FrameID] != nil })
	if i < 0 {
		return
	}
	if t := g.tabs[i]; t.main.id == e.FrameID {
		t.endNavigation()
		if t.openedToLoad && t.state.Commits == 0 {
			// It has nothing to show. Not every browser closes such a tab by itself.
			t.expectNavigation(popupPatience)
			devtools.Send(g.browser.root, target.CloseTarget, target.CloseTargetParams{TargetID: t.id})
		}
	}
	name := g.freeName(g.Secrets.Masker().FileName(e.SuggestedFilename))
	address := e.URL
	if strings.HasPrefix(address, "data:") {
		address, _, _ = strings.Cut(address, ",") // the rest is the file itself
	}
	g.downloads = append(g.downloads, &download{e.GUID, &saccadev1.Download{
		Name: name, Url: g.Secrets.Masker().Text(address), Path: filepath.Join(g.options.DownloadDir, name), State: saccadev1.DownloadState_DOWNLOAD_STATE_IN_PROGRESS,
	}})
}

// freeName numbers a name that is taken, so that no download replaces another.
func (g *Group) freeName(suggested string) string {
	base := strings.TrimLeft(filepath.Base(suggested), `./\`)
	if base == "" {
		base = "download"
	}
	extension := filepath.Ext(base)
	if strings.HasSuffix(base, ".tar"+extension) {
		extension = ".tar" + extension
	}
	for n, name := 2, base; ; n++ {
		_, err := os.Lstat(filepath.Join(g.options.DownloadDir, name))
		if err != nil && !slices.ContainsFunc(g.downloads, func(d *download) bool { return d.info.GetName() == name }) {
			return name
		}
		name = fmt.Sprintf("%s (%d)%s", strings.TrimSuffix(base, extension), n, extension)
	}
}

func (g *Group) downloadProgressed(e browser.EventDownloadProgress) {
	i := slices.IndexFunc(g.downloads, func(d *download) bool { return d.guid == e.GUID })
	if i < 0 || g.downloads[i].info.GetState() != saccadev1.DownloadState_DOWNLOAD_STATE_IN_PROGRESS {
		return
	}
	info := g.downloads[i].info
	info.Size = int64(e.ReceivedBytes)
	fail := func(why string) {
		info.State, info.Path, info.Detail = saccadev1.DownloadState_DOWNLOAD_STATE_FAILED, "", why
	}
	switch e.State {
	case browser.DownloadProgressStateCanceled:
		fail("the browser gave up on it: the connection broke, or the disk is full")
	case browser.DownloadProgressStateInProgress:
		if most := g.options.MostDownloadMB; max(e.TotalBytes, e.ReceivedBytes) > float64(most)*1e6 {
			devtools.Send(g.browser.root, browser.CancelDownload, browser.CancelDownloadParams{GUID: e.GUID, BrowserContextID: g.context})
			fail(fmt.Sprintf("it is larger than %d MB; the setting max_download_mb raises that limit", most))
		}
	case browser.DownloadProgressStateCompleted:
		info.State = saccadev1.DownloadState_DOWNLOAD_STATE_COMPLETED
		partial := filepath.Join(g.partialDir(), e.GUID)
		if err := os.Rename(partial, info.GetPath()); errors.Is(err, fs.ErrNotExist) {
			info.Path = e.FilePath
		} else if err != nil {
			info.Path = partial
		}
	}
}
