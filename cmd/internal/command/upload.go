package command

import (
	"io"
	"os"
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
		use: "upload SEL FILE...", summary: "Give files to a file input, or to the control that asks for them",
		example: "saccade upload @e6 receipt.pdf",
		run: func(c *call, args []string) (output.Result, error) {
			if _, err := inputs.ParseSelector(args[0]); err != nil {
				return output.Result{}, err
			}
			upload := &saccadev1.Upload{Target: args[0]}
			for _, path := range args[1:] {
				id, err := c.stage(path)
				if err != nil {
					return output.Result{}, err
				}
				upload.FileIds = append(upload.FileIds, id)
			}
			return c.act(&saccadev1.Action{Kind: &saccadev1.Action_Upload{Upload: upload}})
		},
	}
}

// stage sends a file to the session, and returns its id there.
func (c *call) stage(path string) (string, error) {
	unreadable := func(err error) error {
		return fault.New(fault.InvalidArgument, "cannot upload: %w", err).WithHint("Give a file that exists, and that you can read.")
	}
	file, err := os.Open(path)
	if err != nil {
		return "", unreadable(err)
	}
	defer file.Close()
	// A pipe has no size, and is the gateway's to cut off.
	if info, err := file.Stat(); err == nil {
		if err := limits.CheckUpload(path, info.Size()); err != nil {
			return "", err
		}
	}
	stream, err := c.sessions.StageFile(c.ctx)
	if err != nil {
		return "", err
	}
	part := &saccadev1.StageFileRequest{Session: c.session, Name: filepath.Base(path)}
	for more := true; more; part = new(saccadev1.StageFileRequest) {
		if part.Data, err = io.ReadAll(io.LimitReader(file, partSize)); err != nil {
			return "", unreadable(err)
		}
		// Why a send failed comes with the answer.
		more = stream.Send(part) == nil && len(part.GetData()) == partSize
	}
	staged, err := stream.CloseAndRecv()
	return staged.GetFileId(), err
}
