package executor_test

import (
	"errors"
	"io"
	"net/http"
	"path"
	"slices"
	"strings"
	"testing"
	"time"

	pb "github.com/saccade-run/saccade/proto/saccade/executor/v1alpha1"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/fault"
)

// uploading stages files that hold their own names, and returns the action that gives them to #f.
func (p *page) uploading(names ...string) *saccadev1.Action {
	upload := &saccadev1.Upload{Target: theField}
	for _, name := range names {
		folder, base := path.Split(name)
		stream, err := p.client.StageFile(p.t.Context())
		p.must(err)
		p.must(stream.Send(&pb.StageFileRequest{SessionId: p.id, Folder: strings.TrimSuffix(folder, "/"), Name: base, Data: []byte(name)}))
		staged, err := stream.CloseAndRecv()
		p.must(err)
		upload.FileIds = append(upload.FileIds, staged.GetFileId())
	}
	return &saccadev1.Action{Kind: &saccadev1.Action_Upload{Upload: upload}}
}

func TestUploadsReachTheirInput(t *testing.T) {
	const reads = `<script>const read = e => { const f = [...e.target.files]; got(f.map(x => x.name)); for (const x of f) fetch("/got", {method: "POST", body: f[0]}) }; onchange = read</script>`
	const chooser = `<button id=f onclick="const i = document.createElement('input'); i.type = 'file'; i.onchange = read; setTimeout(() => i.click(), 20)">Add</button>`
	one, two := []string{"é 图.txt"}, []string{"a.txt", "b.txt"}
	sent := []string{one[0], one[0]}
	for _, c := range []struct {
		about, html string
		files       []string
		ending      string
		got         []string
	}{
		{"hidden", `<input id=f type=file hidden>`, one, "", sent},
		{"label", `<input type=file hidden><input id=i type=file hidden><label id=f for=i>Add</label>`, one, "", sent},
		{"drop zone", `<div id=f>Drop here<input type=file hidden></div>`, one, "", sent},
		{"chooser", chooser, one, "", sent},
		{"chooser in a frame", `<iframe src="{{other}}/frame"></iframe>`, one, "", sent},
		{"several", `<input id=f type=file multiple>`, two, "", []string{"a.txt,b.txt", "a.txt", "a.txt"}},
		{"with a dialog", `<input id=f type=file onchange="alert(files[0].name)">`, one, `alert dialog open: "é 图.txt"`, nil},
		{"one only", `<input id=f type=file>`, two, "refused (invalid_value)", nil},
		{"disabled", `<input id=f type=file disabled>`, one, "refused (disabled)", nil},
		{"a text field", `<input id=f>`, one, "refused (wrong_kind)", nil},
		{"no chooser", `<button id=f>Add</button>`, one, "failed", nil},
	} {
		t.Run(c.about, func(t *testing.T) {
			p := openSite(t, newSite(t, map[string]string{"/": reads + c.html, "/frame": reads + chooser}))
			p.ends(p.uploading(c.files...), c.ending)
			p.got(c.got...)
		})
	}
}

func (p *page) downloaded(file string) (string, error) {
	stream, err := p.client.ReadDownload(p.t.Context(), &pb.ReadDownloadRequest{Name: p.name, File: file})
	var data []byte
	for err == nil {
		var part *pb.ReadDownloadResponse
		part, err = stream.Recv()
		data = append(data, part.GetData()...)
	}
	if errors.Is(err, io.EOF) {
		err = nil
	}
	return string(data), err
}

func TestAClickWaitsForTheDownloadThatItAskedFor(t *testing.T) {
	s := newSite(t, onePage(`<a download href="/slow.txt">Link</a>
		<button onclick="Object.assign(document.createElement('a'), {href: '/slow.txt', download: 'script.txt'}).click()">Script</button>
		<a download href="/slow.txt" onclick="navigation.onnavigate = e => e.preventDefault()">Withdrawn</a>`))
	s.HandleFunc("/slow.txt", func(w http.ResponseWriter, _ *http.Request) {
		time.Sleep(200 * time.Millisecond)
		_, _ = io.WriteString(w, "late")
	})
	p := openSite(t, s)
	for control, name := range map[string]string{"Link": "slow.txt", "Script": "script.txt"} {
		receipt := p.do(click("text=" + control))
		if begun := receipt.GetEffects().GetDownloads(); len(begun) != 1 || begun[0].GetName() != name {
			t.Errorf("for %s the receipt is %v", name, receipt)
		}
	}
	if receipt := p.do(click("text=Withdrawn")); slices.Contains(receipt.GetWaitedFor(), "a download") {
		t.Errorf("a download that the page withdrew was waited for: %v", receipt)
	}
}

func TestDownloadsAreKeptUnderNamesOfTheirOwn(t *testing.T) {
	s := newSite(t, onePage(`<a href="/file?link">Link</a> <a href="/file?tab" target=_blank>Tab</a> <button onclick="window.open('/file?script')">Script</button>
		<a download=made.tar.gz onclick="href = window.URL.createObjectURL(new Blob(['blob']))" href=#>Blob</a> <a download=made.tar.gz href="data:,data">Data</a>`))
	s.HandleFunc("/file", func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Disposition", `attachment; filename="sums.csv"`)
		_, _ = io.WriteString(w, r.URL.RawQuery)
	})
	p := openSite(t, s)
	cases := []struct {
		action     *saccadev1.Action
		name, data string
	}{
		{click("text=Link"), "sums.csv", "link"},
		{click("text=Tab"), "sums (2).csv", "tab"},
		{click("text=Script"), "sums (3).csv", "script"},
		{navigate(s.URL + "/file?open"), "sums (4).csv", "open"},
		{click("text=Blob"), "made.tar.gz", "blob"},
		{click("text=Data"), "made (2).tar.gz", "data"},
	}
	for _, c := range cases {
		receipt := p.do(c.action)
		if begun := receipt.GetEffects().GetDownloads(); len(begun) != 1 || begun[0].GetName() != c.name || receipt.GetUrl() != s.URL+"/" {
			t.Errorf("for %s the receipt is %v", c.name, receipt)
		}
		if data, err := p.downloaded(c.name); data != c.data {
			t.Errorf("%s holds %q, %v", c.name, data, err)
		}
	}
	if listed, err := client.ListDownloads(t.Context(), &pb.ListDownloadsRequest{Name: p.name}); len(listed.GetDownloads()) != len(cases) {
		t.Errorf("the list is %v, %v", listed, err)
	}
	if _, err := p.downloaded("../" + cases[0].name); err == nil || fault.From(err).Code != fault.NotFound {
		t.Errorf("a name outside the folder gives %v", err)
	}
}
