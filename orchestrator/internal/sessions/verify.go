package sessions

import (
	"context"
	"strings"
	"time"

	"google.golang.org/protobuf/types/known/durationpb"

	"github.com/saccade-run/saccade/orchestrator/internal/directory"
	"github.com/saccade-run/saccade/orchestrator/internal/policy"
	executorpb "github.com/saccade-run/saccade/proto/saccade/executor/v1alpha1"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/fault"
	"github.com/saccade-run/saccade/services/inputs"
	"github.com/saccade-run/saccade/services/mocks"
)

// The least and the most time for the digest of a page that has just been opened.
const (
	leastDigestTime = time.Second
	mostDigestTime  = 10 * time.Second
)

// Mock adds mocks to a session, which it opens if need be.
func (s *Server) Mock(ctx context.Context, request *saccadev1.MockRequest) (*saccadev1.MockResponse, error) {
	if err := mocks.Check(request.GetMocks()); err != nil {
		return nil, err
	}
	add := func(session directory.Session) (*saccadev1.MockResponse, error) {
		added, err := session.Client.Mock(ctx, &executorpb.MockRequest{SessionId: session.ID, Mocks: request.GetMocks(), Clear: request.GetClear()})
		return &saccadev1.MockResponse{Mocks: added.GetMocks()}, err
	}
	response, err := directory.With(ctx, s.directory, request.GetSession(), add)
	if !fault.Is(err, fault.SessionNotFound) && !fault.Is(err, fault.BrowserNotRunning) {
		return response, err
	} else if len(request.GetMocks()) == 0 {
		return new(saccadev1.MockResponse), nil
	}
	session, _, err := s.directory.Open(ctx, &saccadev1.OpenSessionRequest{
		Session: request.GetSession(), Options: request.GetOptions(), Settings: request.GetSettings(), Mocks: request.GetMocks(),
	})
	if err != nil {
		return nil, err
	}
	return add(session)
}

// GetDigest waits for the page to be rendered, and gives a short account of it.
func (s *Server) GetDigest(ctx context.Context, request *saccadev1.GetDigestRequest) (*saccadev1.GetDigestResponse, error) {
	return directory.With(ctx, s.directory, request.GetSession(), func(session directory.Session) (*saccadev1.GetDigestResponse, error) {
		got, err := session.Client.GetDigest(ctx, &executorpb.GetDigestRequest{SessionId: session.ID, Timeout: request.GetTimeout()})
		return &saccadev1.GetDigestResponse{Digest: got.GetDigest()}, err
	})
}

// digestAfterOpening returns nil for a page that gives none, as behind a dialog. The opening stands, and its
// receipt says more.
func digestAfterOpening(ctx context.Context, session directory.Session, request *saccadev1.OpenSessionRequest, spent time.Duration) *saccadev1.Digest {
	left := min(max(inputs.Timeout(request.GetTimeout())-spent, leastDigestTime), mostDigestTime)
	got, _ := session.Client.GetDigest(ctx, &executorpb.GetDigestRequest{
		SessionId: session.ID, Timeout: durationpb.New(left), AtOnce: request.GetWaitUntil() != saccadev1.WaitUntil_WAIT_UNTIL_UNSPECIFIED,
	})
	return got.GetDigest()
}

// Assert waits until an assertion holds.
func (s *Server) Assert(ctx context.Context, request *saccadev1.AssertRequest) (*saccadev1.AssertResponse, error) {
	assertion := request.GetAssertion()
	if err := policy.CheckSelectors(assertion.GetSelector()); err != nil {
		return nil, err
	}
	if text := assertion.GetText(); text != "" && (strings.TrimSpace(text) == "" || assertion.Count != nil && assertion.GetCount() == 0) {
		return nil, fault.New(fault.InvalidArgument, "the assertion's text is blank, or is wanted of no element").
			WithHint("To assert that a text is absent, count 0 of the selector text=TEXT.")
	}
	return directory.With(ctx, s.directory, request.GetSession(), func(session directory.Session) (*saccadev1.AssertResponse, error) {
		got, err := session.Client.Assert(ctx, &executorpb.AssertRequest{SessionId: session.ID, Assertion: assertion, Timeout: request.GetTimeout()})
		return &saccadev1.AssertResponse{Result: got.GetResult()}, err
	})
}
