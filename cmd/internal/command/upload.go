package command

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"

	"github.com/saccade-run/saccade/cmd/internal/output"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/fault"
	"github.com/saccade-run/saccade/services/inputs"
	"github.com/saccade-run/saccade/services/limits"
)

// partSize is how much of a file goes in one message.
const partSize = 256 << 10

func uploadCommand() command {
	return command{
		use: "upload SEL FILE...", summary: "Give files or a folder to a file input, a control that asks for them, or a drop area",
		example: "saccade upload @e6 receipt.pdf\nsaccade upload 'text=Drop photos here' album",
		run: func(c *call, args []string) (output.Result, error) {
			if _, err := inputs.ParseSelector(args[0]); err != nil {
				return output.Result{}, err
			}
			upload := &saccadev1.Upload{Target: args[0]}
			files, err := listUploads(args[1:])
			if err != nil {
				return output.Result{}, err
			}
			for _, file := range files {
				id, err := c.stage(file)
				if err != nil {
					return output.Result{}, err
				}
				upload.FileIds = append(upload.FileIds, id)
			}
			return c.act(&saccadev1.Action{Kind: &saccadev1.Action_Upload{Upload: upload}})
		},
	}
}

// localFile is a file to upload, and the folder in which the page will find it, if any.
type localFile struct{ path, folder string }

func unreadable(err error) error {
	return fault.New(fault.InvalidArgument, "cannot upload: %w", err).WithHint("Give a file that exists, and that you can read.")
}

// listUploads puts a folder's files in its place, so that one which cannot go is found before any is sent.
func listUploads(paths []string) (files []localFile, err error) {
	for _, given := range paths {
		if info, err := os.Stat(given); err != nil || !info.IsDir() {
			files = append(files, localFile{path: given})
			continue
		}
		inside, err := listFolder(given)
		if err != nil {
			return nil, err
		}
		files = append(files, inside...)
	}
	return files, nil
}

func listFolder(dir string) (files []localFile, err error) {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return nil, unreadable(err)
	}
	defer root.Close()
	whole, err := filepath.Abs(dir)
	if err != nil {
		return nil, unreadable(err)
	}
	err = fs.WalkDir(root.FS(), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil {
			return unreadable(err)
		} else if entry.IsDir() {
			return nil
		}
		// Through the root, a link that leads out of the folder leads nowhere.
		info, err := root.Stat(name)
		if err != nil || !info.Mode().IsRegular() {
			return fault.New(fault.InvalidArgument, "cannot upload %s: it is not a file inside the folder", filepath.Join(dir, name)).
				WithHint("Take it out of the folder, or put a copy in its place.")
		}
		if files = append(files, localFile{filepath.Join(dir, name), path.Join(filepath.Base(whole), path.Dir(name))}); len(files) > limits.Items {
			return fault.New(fault.InvalidArgument, "the folder %s has more than the limit of %d files", dir, limits.Items).WithHint("Upload it in parts.")
		}
		return limits.CheckUpload(name, info.Size())
	})
	if err == nil && len(files) == 0 {
		err = fault.New(fault.InvalidArgument, "the folder %s has no files", dir).WithHint("Give a folder with at least one file in it.")
	}
	return files, err
}

// inParts hands a file over a part at a time. An empty one has one part.
func (f localFile) inParts(take func([]byte) error) error {
	file, err := os.Open(f.path)
	if err != nil {
		return unreadable(err)
	}
	defer file.Close()
	for {
		data, err := io.ReadAll(io.LimitReader(file, partSize))
		if err != nil {
			return unreadable(err)
		}
		if err := take(data); err != nil || len(data) < partSize {
			return err
		}
	}
}

// stage sends a file to the session, and returns its id there.
func (c *call) stage(local localFile) (string, error) {
	info, err := os.Stat(local.path)
	if err != nil {
		return "", unreadable(err)
	}
	// A pipe has no size, and is the gateway's to cut off.
	if err := limits.CheckUpload(local.path, info.Size()); err != nil {
		return "", err
	}
	ctx, abort := context.WithCancel(c.ctx)
	defer abort()
	stream, err := c.sessions.StageFile(ctx)
	if err != nil {
		return "", err
	}
	part := &saccadev1.StageFileRequest{Session: c.session, Name: filepath.Base(local.path), Folder: local.folder}
	err = local.inParts(func(data []byte) error {
		sent := part
		sent.Data, part = data, new(saccadev1.StageFileRequest)
		return stream.Send(sent)
	})
	if err != nil && !errors.Is(err, io.EOF) { // after EOF, the answer says why
		return "", err
	}
	staged, err := stream.CloseAndRecv()
	return staged.GetFileId(), err
}
