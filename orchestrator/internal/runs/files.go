package runs

import (
	"context"
	"errors"
	"io"
	"slices"

	"google.golang.org/grpc"

	executorpb "github.com/saccade-run/saccade/proto/saccade/executor/v1alpha1"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/fault"
	"github.com/saccade-run/saccade/services/limits"
)

// partSize is how much of a file goes in one message.
const partSize = 256 << 10

type sendingStream = grpc.BidiStreamingServer[saccadev1.SendRunRequest, saccadev1.SendRunResponse]

// SendRun takes a run and then its files, and queues it or streams its events.
func (s *Server) SendRun(stream sendingStream) error {
	request, err := receiveRun(stream)
	if err != nil {
		return err
	}
	if !request.GetQueue() {
		return s.stream(stream.Context(), request, request.GetRequestId(), func(event *saccadev1.RunEvent) error {
			return stream.Send(&saccadev1.SendRunResponse{Event: event})
		})
	}
	queued, err := s.StartRun(stream.Context(), request)
	if err != nil {
		return err
	}
	return stream.Send(&saccadev1.SendRunResponse{Queued: queued.GetRun()})
}

// receiveRun puts a request together, and gives up on it as soon as it is too large.
func receiveRun(stream sendingStream) (*saccadev1.StartRunRequest, error) {
	const order = "Send the run in the first part only, with all its files listed, and then their data by index."
	part, err := stream.Recv()
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}
	request := part.GetRun()
	if request == nil {
		return nil, fault.New(fault.InvalidArgument, "no run was sent").WithHint(order)
	}
	files, size := request.GetSpec().GetFiles(), int64(0)
	for _, file := range files {
		size += int64(len(file.GetData()))
	}
	for part.Run = nil; err == nil; part, err = stream.Recv() {
		data := part.GetData()
		if part.GetRun() != nil || len(data) > 0 && int64(part.GetFile()) >= int64(len(files)) {
			return nil, fault.New(fault.InvalidArgument, "a part belongs to none of the run's %d files", len(files)).WithHint(order)
		}
		size += int64(len(data))
		if err := limits.CheckRunFiles(size, request.GetQueue()); err != nil {
			return nil, err
		}
		if len(data) > 0 {
			files[part.GetFile()].Data = append(files[part.GetFile()].Data, data...)
		}
	}
	if !errors.Is(err, io.EOF) {
		return nil, err
	}
	return request, nil
}

// stageFiles hands a run's files to its session, which alone keeps their content from then on.
func (d *driver) stageFiles(ctx context.Context, files []*saccadev1.File) error {
	session := d.place.session
	for _, file := range files {
		out, err := session.Client.StageFile(ctx)
		if err != nil {
			return err
		}
		err = out.Send(&executorpb.StageFileRequest{SessionId: session.ID, Name: file.GetName(), Folder: file.GetFolder()})
		for data := range slices.Chunk(file.GetData(), partSize) {
			if err == nil { // why a send failed comes with the answer
				err = out.Send(&executorpb.StageFileRequest{Data: data})
			}
		}
		staged, err := out.CloseAndRecv()
		if err != nil {
			return err
		}
		d.terms.FileIds = append(d.terms.FileIds, staged.GetFileId())
	}
	return nil
}

// forgetContents leaves a spec only the names of its files.
func forgetContents(spec *saccadev1.RunSpec) {
	for _, file := range spec.GetFiles() {
		file.Data = nil
	}
}
