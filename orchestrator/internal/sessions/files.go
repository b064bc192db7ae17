package sessions

import (
	"context"
	"errors"
	"io"

	"google.golang.org/grpc"

	"github.com/saccade-run/saccade/orchestrator/internal/directory"
	"github.com/saccade-run/saccade/orchestrator/internal/paging"
	"github.com/saccade-run/saccade/orchestrator/internal/policy"
	executorpb "github.com/saccade-run/saccade/proto/saccade/executor/v1alpha1"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/fault"
)

// Screenshot streams a picture of the page.
func (s *Server) Screenshot(request *saccadev1.ScreenshotRequest, out grpc.ServerStreamingServer[saccadev1.ScreenshotResponse]) error {
	if err := policy.CheckSelectors(request.GetOptions().GetSelector()); err != nil {
		return err
	}
	_, err := directory.With(out.Context(), s.directory, request.GetSession(), func(session directory.Session) (struct{}, error) {
		in, err := session.Client.Screenshot(out.Context(), &executorpb.ScreenshotRequest{
			SessionId: session.ID, Options: request.GetOptions(), Timeout: request.GetTimeout(),
		})
		if err != nil {
			return struct{}{}, err
		}
		return struct{}{}, relay(in.Recv, func(part *executorpb.ScreenshotResponse) error {
			return out.Send(&saccadev1.ScreenshotResponse{Data: part.GetData(), MediaType: part.GetMediaType(), Unchanged: part.GetUnchanged()})
		})
	})
	return err
}

// StageFile takes a file for a later Upload action.
func (s *Server) StageFile(in grpc.ClientStreamingServer[saccadev1.StageFileRequest, saccadev1.StageFileResponse]) error {
	first, err := in.Recv()
	if errors.Is(err, io.EOF) {
		return fault.New(fault.InvalidArgument, "no file was sent").WithHint("Send at least one part, with the file's name.")
	}
	if err != nil {
		return err
	}
	// A stream cannot be sent again, so the session's id is confirmed before it starts.
	session, err := directory.With(in.Context(), s.directory, first.GetSession(), func(session directory.Session) (directory.Session, error) {
		_, err := session.Client.ListTabs(in.Context(), &executorpb.ListTabsRequest{SessionId: session.ID})
		return session, err
	})
	if err != nil {
		return err
	}
	out, err := session.Client.StageFile(in.Context())
	if err != nil {
		return err
	}
	if err = out.Send(&executorpb.StageFileRequest{SessionId: session.ID, Name: first.GetName(), Folder: first.GetFolder(), Data: first.GetData()}); err == nil {
		err = relay(in.Recv, func(part *saccadev1.StageFileRequest) error {
			return out.Send(&executorpb.StageFileRequest{Data: part.GetData()})
		})
	}
	if err != nil && !errors.Is(err, io.EOF) { // after EOF from Send, the executor's answer says why
		return err
	}
	staged, err := out.CloseAndRecv()
	if err != nil {
		return err
	}
	return in.SendAndClose(&saccadev1.StageFileResponse{FileId: staged.GetFileId()})
}

// ListDownloads lists the files in a session's download folder, by name.
func (s *Server) ListDownloads(ctx context.Context, request *saccadev1.ListDownloadsRequest) (*saccadev1.ListDownloadsResponse, error) {
	name, err := directory.Name(request.GetSession())
	if err != nil {
		return nil, err
	}
	home, err := s.directory.Home(ctx, name)
	if err != nil {
		return nil, err
	}
	listed, err := home.Client.ListDownloads(ctx, &executorpb.ListDownloadsRequest{Name: name})
	if err != nil {
		return nil, err
	}
	page, next, err := paging.Page(listed.GetDownloads(), (*saccadev1.Download).GetName, request)
	return &saccadev1.ListDownloadsResponse{Downloads: page, Folder: listed.GetFolder(), NextPageToken: next}, err
}

// ReadDownload streams one of those files.
func (s *Server) ReadDownload(request *saccadev1.ReadDownloadRequest, out grpc.ServerStreamingServer[saccadev1.ReadDownloadResponse]) error {
	name, err := directory.Name(request.GetSession())
	if err != nil {
		return err
	}
	home, err := s.directory.Home(out.Context(), name)
	if err != nil {
		return err
	}
	in, err := home.Client.ReadDownload(out.Context(), &executorpb.ReadDownloadRequest{Name: name, File: request.GetName()})
	if err != nil {
		return err
	}
	return relay(in.Recv, func(part *executorpb.ReadDownloadResponse) error {
		return out.Send(&saccadev1.ReadDownloadResponse{Data: part.GetData()})
	})
}

// relay passes on each part of a stream, to its end.
func relay[T any](receive func() (T, error), send func(T) error) error {
	for {
		part, err := receive()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err == nil {
			err = send(part)
		}
		if err != nil {
			return err
		}
	}
}
