package executor_test

import (
	"testing"

	pb "github.com/saccade-run/saccade/proto/saccade/executor/v1alpha1"
	"github.com/saccade-run/saccade/services/fault"
)

func TestUploadsByDropFolderAndPicker(t *testing.T) {
	t.Parallel()
	const (
		paths   = `e => got([...e.target.files].map(file => file.webkitRelativePath).sort())`
		takes   = `ondragover="return false" ondrop="event.preventDefault(); got(event.dataTransfer.files[0].name)"`
		swallow = `<script>ondragover = ondrop = e => e.preventDefault()</script>`
	)
	one, album := []string{"a.txt"}, []string{"album/a.txt", "album/side/b.txt"}
	for _, c := range []struct {
		about, html string
		files       []string
		ending      string
		got         []string
	}{
		{"drop", `<div id=f ` + takes + `>Inbox</div>`, one, "", one},
		{"drop on words that change", `<div ` + takes + ` ondragenter="f.textContent = 'Let go'"><p id=f>Drop here</p></div>`, one, "", one},
		{"drop on a sheet", `<div id=f>Inbox</div><div id=s hidden style="position:fixed;inset:0" ` + takes + `></div><script>ondragenter = () => s.hidden = false</script>`, one, "", one},
		{"drop on a button", `<div id=f role=button ` + takes + `>Files</div>`, one, "", one},
		{"drop on a text area", `<textarea id=f ` + takes + `></textarea>`, one, "", one},
		{"drop that is not cancelled", `<div id=f ondragover="return false" ondrop="event.stopPropagation(); got(event.dataTransfer.files[0].name)">Inbox</div>`, one, "", one},
		{"drop of a folder", `<div id=f ondragover="return false" ondrop="got(event.dataTransfer.items[0].webkitGetAsEntry().isDirectory)">Inbox</div>`, album, "", []string{"true"}},
		{"drop in a frame", `<iframe style="margin:90px" src="{{other}}/frame"></iframe>`, one, "", one},
		{"drop that nobody asks for", `<div id=f>Inbox</div>`, one, "failed", nil},
		{"drop that is only swallowed", `<div id=f>Inbox</div>` + swallow, one, "failed", nil},
		{"folder", `<input id=f type=file webkitdirectory><script>f.onchange = ` + paths + `</script>`, album, "", []string{"album/a.txt,album/side/b.txt"}},
		{"folder by a chooser", `<button id=f onclick="Object.assign(document.createElement('input'), {type: 'file', webkitdirectory: true, onchange: ` + paths + `}).click()">Add</button>`,
			album, "", []string{"album/a.txt,album/side/b.txt"}},
		{"files for a folder", `<input id=f type=file webkitdirectory>`, one, "refused (invalid_value)", nil},
		{"a folder for files", `<input id=f type=file multiple>`, album, "refused (invalid_value)", nil},
		{"picker", `<button id=f onclick="showOpenFilePicker().then(async ([h]) => got(h instanceof FileSystemFileHandle && await (await h.getFile()).text()))">Add</button>`, one, "", one},
		{"picker for one", `<button id=f onclick="showOpenFilePicker().then(() => got('picked'))">Add</button>`, []string{"a.txt", "b.txt"}, "failed", nil},
		{"folder picker", `<button id=f onclick="showDirectoryPicker().then(async d => got([d.name, ...await Array.fromAsync((await d.getDirectoryHandle('side')).keys())]))">Add</button>`,
			album, "", []string{"album,b.txt"}},
	} {
		t.Run(c.about, func(t *testing.T) {
			t.Parallel()
			p := openSite(t, newSite(t, map[string]string{"/": c.html, "/frame": `<div id=f ` + takes + `>Inbox</div>`}))
			p.ends(p.uploading(c.files...), c.ending)
			p.got(c.got...)
			if tabs, err := p.client.ListTabs(t.Context(), &pb.ListTabsRequest{SessionId: p.id}); len(tabs.GetTabs()) != 1 || p.evaluate("location.protocol") != "http:" {
				t.Errorf("the browser has opened the file: %v, %v", tabs, err)
			}
		})
	}
}

func TestAStagedFolderStaysInItsPlace(t *testing.T) {
	p := open(t, "")
	for _, folder := range []string{"..", "a/../..", "/a", "a//b", `a\b`} {
		stream, err := p.client.StageFile(t.Context())
		p.must(err)
		p.must(stream.Send(&pb.StageFileRequest{SessionId: p.id, Folder: folder, Name: "a.txt"}))
		if _, err := stream.CloseAndRecv(); err == nil || fault.From(err).Code != fault.InvalidArgument {
			t.Errorf("the folder %q gives %v", folder, err)
		}
	}
}

func TestWhatIsWrittenThroughTheSavePickerIsADownload(t *testing.T) {
	p := open(t, `<button onclick="save()">Export</button><script>async function save() {
		const handle = await showSaveFilePicker({suggestedName: "plan", types: [{accept: {"text/plain": [".txt"]}}]});
		structuredClone(handle);
		const stream = await handle.createWritable();
		await stream.write("one two three");
		await stream.write({type: "write", position: 4, data: new TextEncoder().encode("TWO")});
		await stream.truncate(8);
		await stream.seek(8);
		await new Blob(["four"]).stream().pipeTo(stream);
	}</script>`)
	if begun := p.do(click("text=Export")).GetEffects().GetDownloads(); len(begun) != 1 {
		t.Errorf("the downloads are %v", begun)
	}
	if data, err := p.downloaded("plan.txt"); data != "one TWO four" {
		t.Errorf("the file holds %q, %v", data, err)
	}
}
