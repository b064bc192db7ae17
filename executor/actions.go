package executor

import (
	"context"

	"github.com/saccade-run/saccade/executor/internal/act"
	"github.com/saccade-run/saccade/executor/internal/read"
	"github.com/saccade-run/saccade/executor/internal/session"
	"github.com/saccade-run/saccade/executor/internal/tab"
	pb "github.com/saccade-run/saccade/proto/saccade/executor/v1alpha1"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/inputs"
)

func (s *server) Execute(ctx context.Context, request *pb.ExecuteRequest) (*pb.ExecuteResponse, error) {
	found, err := s.sessions.Get(request.GetSessionId())
	if err != nil {
		return nil, err
	}
	ctx, leave, err := found.Leases.Enter(ctx, request.GetLease())
	if err != nil {
		return nil, err
	}
	defer leave()
	files, err := found.Files.Paths(request.GetAction().GetUpload().GetFileIds())
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(ctx, inputs.Timeout(request.GetTimeout()))
	defer cancel()
	if request.GetLease() == nil {
		if err := s.sessions.AwaitFree(ctx, found); err != nil {
			return nil, err
		}
	}
	run, batch, inTurn := found.InTurn, &found.Batch, true
	asked := act.Request{
		Action: request.GetAction(), Policy: request.GetPolicy(), Files: files, Run: request.GetLease().GetRunId(), Afresh: request.GetAfresh(),
		Looking:   request.GetLooking(),
		Following: request.GetFollowing(), Continues: request.GetContinues(), Navigated: found.Navigated,
	}
	if _, current := found.Tabs.Tabs(); request.GetAction().GetAnswerDialog() != nil && current != nil && current.State().Dialog != nil {
		run, batch, inTurn = found.OutOfTurn, new(act.Batch), false
	}
	receipt, err := found.Receipts.Once(ctx, request.GetActionId(), func() (receipt *saccadev1.Receipt, err error) {
		err = run(ctx, func(t *tab.Tab) (err error) {
			if err := found.Leases.Check(request.GetLease()); err != nil { // it may have waited long for its turn
				return err
			}
			if request.GetLease() == nil {
				if err := s.sessions.CheckFree(found); err != nil {
					return err
				}
			}
			if err := bound(t, request.GetPolicy().GetBounds()); err != nil {
				return err
			}
			if err := s.obey(ctx, found); err != nil {
				return err
			}
			if !asked.Continues {
				found.BeginAction(t)
			}
			receipt, err = act.Do(ctx, found.Tabs, batch, asked)
			if inTurn && err == nil && request.GetLease() == nil { // a run does not stop to think
				found.ReadAhead()
			}
			return err
		})
		return receipt, err
	})
	return &pb.ExecuteResponse{Receipt: receipt}, err
}

func (s *server) AwaitWrites(ctx context.Context, request *pb.AwaitWritesRequest) (response *pb.AwaitWritesResponse, err error) {
	err = s.inTurn(ctx, request, func(ctx context.Context, in *session.Session, t *tab.Tab) error {
		wait := act.WritesWait{Run: request.GetRunId(), LeaveField: request.GetLeaveField()}
		if len(request.GetConditions()) > 0 {
			wait.Check = func(ctx context.Context) bool {
				unmet, err := read.Wait(ctx, t, read.Conditions{All: request.GetConditions(), Navigated: in.Navigated}, false)
				return err == nil && unmet == ""
			}
		}
		response = act.AwaitWrites(ctx, t, wait)
		return nil
	})
	return response, err
}

func (s *server) GetReceipt(ctx context.Context, request *pb.GetReceiptRequest) (*pb.GetReceiptResponse, error) {
	found, err := s.sessions.Get(request.GetSessionId())
	if err != nil {
		return nil, err
	}
	receipt, err := found.Receipts.Get(ctx, request.GetActionId())
	return &pb.GetReceiptResponse{Receipt: receipt}, err
}
