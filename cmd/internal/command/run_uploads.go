package command

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"

	"google.golang.org/grpc"
	"google.golang.org/protobuf/proto"

	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/fault"
	"github.com/saccade-run/saccade/services/limits"
	"github.com/saccade-run/saccade/services/plans"
)

// uploads is the files that a run is given. They are read only as they are sent.
type uploads struct {
	// paths holds each file or folder by the name that the run knows it by.
	paths map[string]string
	// files is in the order of the spec's.
	files []localFile
	size  int64
}

// uploads lists in a spec the files of --upload, and those that its plan names by their paths. The plan keeps only
// their names.
func (r *runFlags) uploads(spec *saccadev1.RunSpec, queued bool) (u uploads, err error) {
	u.paths = map[string]string{}
	for _, path := range r.uploaded {
		if path == "" {
			return u, badFlag("upload", path, "the path of a file or a folder")
		}
		if err := u.add(path); err != nil {
			return u, err
		}
	}
	if len(plans.Files(spec.GetPlan().GetSteps()...)) > 0 {
		spec.Plan = proto.CloneOf(spec.GetPlan()) // the lines of a file share it
		if err := u.addPlanned(spec, r.planFolder); err != nil {
			return u, err
		}
	}
	for _, file := range u.files {
		spec.Files = append(spec.Files, &saccadev1.File{Name: filepath.Base(file.path), Folder: file.folder})
	}
	return u, limits.CheckRunFiles(u.size, queued)
}

func (u *uploads) addPlanned(spec *saccadev1.RunSpec, folder string) error {
	flagged := maps.Clone(u.paths)
	for _, text := range plans.Files(spec.GetPlan().GetSteps()...) {
		path, whole := plans.FillGiven(*text, spec.GetTexts())
		if *text = plans.FileName(*text); !whole || flagged[plans.FileName(path)] != "" {
			continue
		}
		if path == "" || plans.FileName(path) == "." || plans.FileName(path) == ".." {
			return fault.New(fault.InvalidArgument, "the plan uploads %q, which is no name", path).WithHint("End the path with the name of a file or a folder.")
		}
		if !filepath.IsAbs(path) {
			path = filepath.Join(folder, path)
		}
		if _, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) {
			return fault.New(fault.InvalidArgument, "the plan uploads %s, which does not exist", path).
				WithHint("A path in a plan starts at the plan's folder. To take the file from elsewhere, give it with --upload FILE.")
		}
		if err := u.add(path); err != nil {
			return err
		}
	}
	return nil
}

func (u *uploads) add(path string) error {
	path, err := filepath.Abs(path)
	if err != nil {
		return unreadable(err)
	}
	name := filepath.Base(path)
	if known := u.paths[name]; known == path {
		return nil
	} else if known != "" {
		return fault.New(fault.InvalidArgument, "%s and %s have the same name", known, path).WithHint("A step knows a file only by its name, so rename one of them.")
	}
	files, err := listUploads([]string{path})
	if err != nil {
		return err
	}
	for _, file := range files {
		info, err := os.Stat(file.path)
		if err != nil {
			return unreadable(err)
		}
		u.size += info.Size() // a pipe has none, and is the server's to cut off
	}
	u.paths[name], u.files = path, append(u.files, files...)
	return nil
}

// located returns a plan that finds the run's files from a folder. A path that a --var has given stays that var's.
func (u uploads) located(plan *saccadev1.Plan, texts []*saccadev1.Text, folder string) *saccadev1.Plan {
	plan = proto.CloneOf(plan)
	folder, _ = filepath.Abs(folder) // a folder that is not known leaves the names bare
	for _, text := range plans.Files(plan.GetSteps()...) {
		*text = plans.FileName(*text) // a decider's own idea of a path is never to be read
		name, _ := plans.FillGiven(*text, texts)
		if way, err := filepath.Rel(folder, filepath.Dir(u.paths[name])); err == nil && u.paths[name] != "" && way != "." {
			*text = filepath.ToSlash(way) + "/" + *text
		}
	}
	return plan
}

// send sends a run and then its files, and returns the stream of its answers.
func (u uploads) send(ctx context.Context, c *call, request *saccadev1.StartRunRequest) (grpc.ServerStreamingClient[saccadev1.SendRunResponse], error) {
	stream, err := c.runs.SendRun(ctx)
	if err != nil {
		return nil, err
	}
	err = stream.Send(&saccadev1.SendRunRequest{Run: request})
	for i := 0; err == nil && i < len(u.files); i++ {
		err = u.files[i].inParts(func(data []byte) error { return stream.Send(&saccadev1.SendRunRequest{File: uint32(i), Data: data}) })
	}
	if err != nil && !errors.Is(err, io.EOF) { // after EOF, the answer says why
		return nil, err
	}
	return stream, stream.CloseSend()
}
