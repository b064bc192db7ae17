package e2e

import (
	"context"
	"net"
	"strings"
	"testing"

	"google.golang.org/grpc"
	"google.golang.org/protobuf/encoding/protojson"

	"github.com/saccade-run/saccade/e2e/harness"
	deciderv1 "github.com/saccade-run/saccade/proto/saccade/decider/v1"
)

// parrot is a decider that takes the goal for its answer.
type parrot struct {
	deciderv1.UnimplementedDeciderServiceServer
}

func (parrot) Decide(_ context.Context, request *deciderv1.DecideRequest) (*deciderv1.DecideResponse, error) {
	answer := new(deciderv1.DecideResponse)
	return answer, protojson.Unmarshal([]byte(request.GetGoal()), answer)
}

func withOwnDecider(t *testing.T, decider deciderv1.DeciderServiceServer, env ...string) *harness.CLI {
	listener, server := answered(net.Listen("tcp", "127.0.0.1:0"))(t), grpc.NewServer()
	deciderv1.RegisterDeciderServiceServer(server, decider)
	go func() { _ = server.Serve(listener) }()
	t.Cleanup(server.Stop)
	return through(t, harness.StartReplica(t, env, firstReplica, "--decider", listener.Addr().String()))
}

func TestAnswersOfSomebodysOwnDeciderAreChecked(t *testing.T) {
	cli := withOwnDecider(t, parrot{})
	site := harness.NewSite(t, harness.Pages{"/": `<a href=/next>Next</a>`, "/next": "Arrived"})
	act := func(action string) string { return `{"act": {"actions": [` + action + `]}}` }
	for _, answer := range []string{
		`{}`, act(``), act(`{"click": {"target": "@e9"}}`), act(`{"click": {"target": "css=a"}}`), act(`{"closeTab": {}}`),
		act(`{"navigate": {"url": "` + site.URL("/next") + `"}}`), `{"stop": {"reason": "REASON_CHECK_PASSED"}}`,
	} {
		cli.Expect("invalid_response", "--url", site.URL("/"), "--until", "/next", strings.ReplaceAll(answer, "/", `\/`))
	}
	wantUnvisited(t, site, "/next")
	cli.Expect("check_passed_after_step", "--url", site.URL("/"), "--until", "/next", act(`{"click": {"target": "@e1"}}`))
}
