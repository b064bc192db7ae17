package executor

import (
	"context"
	"crypto/sha256"
	"slices"

	"google.golang.org/grpc"

	"github.com/saccade-run/saccade/executor/internal/act"
	"github.com/saccade-run/saccade/executor/internal/read"
	"github.com/saccade-run/saccade/executor/internal/session"
	"github.com/saccade-run/saccade/executor/internal/tab"
	pb "github.com/saccade-run/saccade/proto/saccade/executor/v1alpha1"
	"github.com/saccade-run/saccade/services/inputs"
)

func (s *server) Capture(ctx context.Context, request *pb.CaptureRequest) (*pb.CaptureResponse, error) {
	response := new(pb.CaptureResponse)
	if found, err := s.sessions.Get(request.GetSessionId()); err == nil {
		patience, cancel := context.WithTimeout(ctx, inputs.Timeout(request.GetTimeout())/2)
		found.Lull.Finish(patience)
		cancel()
	}
	return response, s.inTurn(ctx, request, func(ctx context.Context, in *session.Session, t *tab.Tab) error {
		capture, moment, err := read.Capture(ctx, t, read.Options{
			Selector: request.GetSelector(), Text: request.GetText(), Hidden: request.GetHidden(), Regions: request.GetRegions(), Kept: &in.Kept,
		})
		if err != nil {
			return err
		}
		if response.Capture = capture; !request.GetOnlooker() {
			in.LastCapture = moment
		}
		if request.GetPrevious() {
			response.Previous = in.LastSnapshot
		}
		if request.GetRemember() {
			in.LastSnapshot = capture
		}
		return nil
	})
}

func (s *server) Wait(ctx context.Context, request *pb.WaitRequest) (*pb.WaitResponse, error) {
	response := new(pb.WaitResponse)
	return response, s.inTurn(ctx, request, func(ctx context.Context, in *session.Session, t *tab.Tab) (err error) {
		response.Detail, err = read.Wait(ctx, t, read.Conditions{All: request.GetConditions(), Navigated: in.Navigated}, request.GetOnce())
		response.Met = response.GetDetail() == ""
		response.Unseen = !response.GetMet() && t.State().Dialog != nil
		return err
	})
}

func (s *server) WaitForChange(ctx context.Context, request *pb.WaitForChangeRequest) (*pb.WaitForChangeResponse, error) {
	response := new(pb.WaitForChangeResponse)
	return response, s.inTurn(ctx, request, func(ctx context.Context, in *session.Session, t *tab.Tab) (err error) {
		if response.Changed, err = read.Changed(ctx, t, in.LastCapture); response.GetChanged() {
			act.Settle(ctx, t)
		}
		return err
	})
}

func (s *server) GetPage(ctx context.Context, request *pb.GetPageRequest) (*pb.GetPageResponse, error) {
	response := new(pb.GetPageResponse)
	return response, s.inTurn(ctx, request, func(ctx context.Context, _ *session.Session, t *tab.Tab) (err error) {
		if request.GetUrlOnly() {
			response.Url, err = read.URL(ctx, t)
		} else {
			response.Url, response.Title, err = read.Page(ctx, t)
		}
		return err
	})
}

func (s *server) GetContent(ctx context.Context, request *pb.GetContentRequest) (*pb.GetContentResponse, error) {
	response := new(pb.GetContentResponse)
	return response, s.inTurn(ctx, request, func(ctx context.Context, _ *session.Session, t *tab.Tab) (err error) {
		response.Text, err = read.Content(ctx, t, request.GetSelector(), request.GetMarkdown())
		return err
	})
}

func (s *server) Evaluate(ctx context.Context, request *pb.EvaluateRequest) (*pb.EvaluateResponse, error) {
	if err := s.awaitFree(ctx, request); err != nil {
		return nil, err
	}
	response := new(pb.EvaluateResponse)
	return response, s.inTurn(ctx, request, func(ctx context.Context, in *session.Session, t *tab.Tab) (err error) {
		t.Group().Fence().Bound(nil) // the caller's own script is no model's step
		if err := s.mayScript(ctx, in, "evaluate"); err != nil {
			return err
		}
		response.Value, err = read.Evaluate(ctx, t, request.GetScript())
		return err
	})
}

func (s *server) Screenshot(request *pb.ScreenshotRequest, stream grpc.ServerStreamingServer[pb.ScreenshotResponse]) error {
	var picture []byte
	var mediaType string
	var unchanged bool
	err := s.inTurn(stream.Context(), request, func(ctx context.Context, in *session.Session, t *tab.Tab) (err error) {
		if picture, mediaType, err = read.Screenshot(ctx, t, request.GetOptions()); err == nil && !request.GetOnlooker() {
			sum := sha256.Sum256(picture)
			unchanged, in.LastPicture = sum == in.LastPicture, sum
		}
		return t.Group().Secrets.Masker().Error(err)
	})
	if err != nil {
		return err
	}
	for part := range slices.Chunk(picture, partSize) {
		if err := stream.Send(&pb.ScreenshotResponse{Data: part, MediaType: mediaType, Unchanged: unchanged}); err != nil {
			return err
		}
		mediaType, unchanged = "", false
	}
	return nil
}

func (s *server) Annotate(ctx context.Context, request *pb.AnnotateRequest) (*pb.AnnotateResponse, error) {
	return new(pb.AnnotateResponse), s.inTurn(ctx, request, func(ctx context.Context, _ *session.Session, t *tab.Tab) error {
		return t.Annotate(ctx, request.GetStatus(), request.GetElements())
	})
}
