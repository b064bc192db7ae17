package e2e

import (
	"context"
	"fmt"
	"net"
	"slices"
	"strings"
	"sync"
	"testing"

	"google.golang.org/grpc"
	"google.golang.org/protobuf/encoding/prototext"

	"github.com/saccade-run/saccade/e2e/harness"
	deciderv1 "github.com/saccade-run/saccade/proto/saccade/decider/v1"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
)

// planner is a scripted decider that runs plans. It gives its answers in turn, and then the last again.
type planner struct {
	deciderv1.UnimplementedDeciderServiceServer
	address string

	mu      sync.Mutex
	answers []string
	asked   []*deciderv1.DecideRequest
}

func newPlanner(t *testing.T) *planner {
	listener, server := answered(net.Listen("tcp", "127.0.0.1:0"))(t), grpc.NewServer()
	s := &planner{address: listener.Addr().String()}
	deciderv1.RegisterDeciderServiceServer(server, s)
	go func() { _ = server.Serve(listener) }()
	t.Cleanup(server.Stop)
	return s
}

// withPlanner starts the other services beside a scripted decider.
func withPlanner(t *testing.T) (*planner, *harness.CLI) {
	s := newPlanner(t)
	return s, through(t, harness.StartReplica(t, nil, firstReplica, "--decider", s.address))
}

// say sets the answers, in protobuf's text form. "@Name" stands for the ref of the element of that name.
func (s *planner) say(answers ...string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.answers, s.asked = answers, nil
}

func (s *planner) questions() []*deciderv1.DecideRequest {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.asked)
}

func (*planner) Prepare(context.Context, *deciderv1.PrepareRequest) (*deciderv1.PrepareResponse, error) {
	return &deciderv1.PrepareResponse{RunsPlans: true}, nil
}

func (s *planner) Decide(_ context.Context, request *deciderv1.DecideRequest) (*deciderv1.DecideResponse, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	text := s.answers[min(len(s.asked), len(s.answers)-1)]
	s.asked = append(s.asked, request)
	for _, element := range request.GetObservation().GetElements() {
		text = strings.ReplaceAll(text, `"@`+element.GetName()+`"`, `"@`+element.GetRef()+`"`)
	}
	answer := new(deciderv1.DecideResponse)
	return answer, prototext.Unmarshal([]byte(text), answer)
}

const (
	allDone   = `done {} `
	sayByPlan = `rationale {source: "own" planned: true} `
	lookBack  = `act {looking: true actions {navigate {history: HISTORY_MOVE_BACK}}} `
)

func sayClick(name string) string {
	return fmt.Sprintf(`act {actions {click {target: "@%s"}}} `, name)
}

func sayFill(name, text string) string {
	return fmt.Sprintf(`act {actions {fill {target: "@%s" text: %q}}} `, name, text)
}

func sayLook(name string) string {
	return fmt.Sprintf(`act {looking: true actions {click {target: "@%s"}}} `, name)
}

func sayPlan(steps string) string { return `progress {plan {steps: [` + steps + `]}} ` }

// wantPlan compares the steps of a plan with those in protobuf's text form.
func wantPlan(t *testing.T, got *saccadev1.Plan, steps string) {
	t.Helper()
	want := new(saccadev1.Plan)
	if err := prototext.Unmarshal([]byte("steps: ["+steps+"]"), want); err != nil || got.String() != want.String() {
		t.Errorf("the plan is %v, want %v (%v)", got, want, err)
	}
}
