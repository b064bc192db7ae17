package gateway_test

import (
	"bytes"
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"go.opentelemetry.io/otel"
	"go.opentelemetry.io/otel/trace"
	"google.golang.org/grpc"
	"google.golang.org/grpc/reflection/grpc_reflection_v1"

	"github.com/saccade-run/saccade/gateway"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/fault"
	"github.com/saccade-run/saccade/services/limits"
	"github.com/saccade-run/saccade/services/rpc"
	"github.com/saccade-run/saccade/services/telemetry"
)

// echo stands behind the gateway, and answers with what reached it.
type echo struct {
	saccadev1.UnimplementedSessionServiceServer
	saccadev1.UnimplementedRunServiceServer
	opened chan *saccadev1.OpenSessionRequest
	hungUp chan struct{}
}

func (e *echo) Register(server grpc.ServiceRegistrar) {
	saccadev1.RegisterSessionServiceServer(server, e)
	saccadev1.RegisterRunServiceServer(server, e)
}

func (e *echo) OpenSession(_ context.Context, request *saccadev1.OpenSessionRequest) (*saccadev1.OpenSessionResponse, error) {
	e.opened <- request
	return new(saccadev1.OpenSessionResponse), nil
}

func (e *echo) GetPage(ctx context.Context, request *saccadev1.GetPageRequest) (*saccadev1.GetPageResponse, error) {
	if _, bounded := ctx.Deadline(); !bounded {
		return nil, fault.New(fault.SessionNotFound, "no %s", request.GetSession()).WithHint("Open it.")
	}
	return &saccadev1.GetPageResponse{Url: request.GetSession(), Title: trace.SpanContextFromContext(ctx).TraceID().String()}, nil
}

func (e *echo) StageFile(stream saccadev1.SessionService_StageFileServer) error {
	var whole []byte
	for {
		part, err := stream.Recv()
		if errors.Is(err, io.EOF) {
			return stream.SendAndClose(&saccadev1.StageFileResponse{FileId: string(whole)})
		} else if err != nil {
			return err
		}
		whole = append(whole, bytes.Trim(part.GetData(), "\x00")...) // so that a large file of zeros takes no room
	}
}

func (e *echo) StreamRun(request *saccadev1.StreamRunRequest, stream saccadev1.RunService_StreamRunServer) error {
	for i := range request.GetSpec().GetMaxSteps() {
		if err := stream.Send(&saccadev1.StreamRunResponse{Event: &saccadev1.RunEvent{Sequence: i + 1}}); err != nil {
			return err
		}
	}
	if request.GetSpec().GetGoal() == "linger" {
		<-stream.Context().Done()
		close(e.hungUp)
	}
	return fault.New(fault.NavigationFailed, "the end")
}

type fixture struct {
	*echo
	tcp, unix *grpc.ClientConn
	stopped   chan struct{}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func start(t *testing.T) *fixture {
	t.Helper()
	f := &fixture{
		echo:    &echo{opened: make(chan *saccadev1.OpenSessionRequest, 1), hungUp: make(chan struct{})},
		stopped: make(chan struct{}),
	}
	network := new(rpc.Network)
	t.Cleanup(func() { _ = network.Close() })
	serve := func(service rpc.Service, address string) string {
		server, listener := rpc.NewServer(service), must(network.Listen(t.Context(), address))
		t.Cleanup(server.Stop)
		go func() { _ = server.Serve(listener) }()
		return listener.Addr().String()
	}
	serve(f.echo, rpc.InMemory("echo"))
	door := must(gateway.New(gateway.Options{
		Network: network, Orchestrator: rpc.InMemory("echo"), Services: []string{"gateway"}, Stop: func() { close(f.stopped) },
	}))
	dir := must(os.MkdirTemp("", "gateway")) // t.TempDir's name can be too long for a socket
	t.Cleanup(func() { _ = os.RemoveAll(dir) })
	f.tcp = must(network.Dial(serve(door, "127.0.0.1:0")))
	f.unix = must(network.Dial("unix:" + serve(door, "unix:"+filepath.Join(dir, "s"))))
	return f
}

func wantFault(t *testing.T, err error, code fault.Code) {
	t.Helper()
	if !fault.Is(err, code) || fault.From(err).Hint == "" {
		t.Fatalf("got %v (%+v), want %s with a hint", err, fault.From(err), code)
	}
}

func TestUnaryCallKeepsItsDeadlineAndTrace(t *testing.T) {
	flush := must(telemetry.StartTracing(t.Context(), "test"))
	defer func() { _ = flush(t.Context()) }()
	ctx, span := otel.Tracer("test").Start(t.Context(), "command")
	defer span.End()
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()

	page, err := saccadev1.NewSessionServiceClient(start(t).tcp).GetPage(ctx, &saccadev1.GetPageRequest{Session: "shop"})
	if want := span.SpanContext().TraceID(); err != nil || page.GetUrl() != "shop" || !want.IsValid() || page.GetTitle() != want.String() {
		t.Fatalf("got %v, %v; want session shop in trace %s", page, err, want)
	}
}

func TestFaultPassesThroughWhole(t *testing.T) {
	_, err := saccadev1.NewSessionServiceClient(start(t).tcp).GetPage(t.Context(), &saccadev1.GetPageRequest{Session: "shop"})
	if got := fault.From(err); got == nil || got.Code != fault.SessionNotFound || got.Message != "no shop" || got.Hint != "Open it." {
		t.Fatalf("got %+v", got)
	}
}

func TestServerStreamGivesItsPartsAndThenItsStatus(t *testing.T) {
	stream := must(saccadev1.NewRunServiceClient(start(t).tcp).StreamRun(t.Context(), &saccadev1.StreamRunRequest{Spec: &saccadev1.RunSpec{MaxSteps: 3}}))
	for want := int32(1); want <= 3; want++ {
		if part, err := stream.Recv(); part.GetEvent().GetSequence() != want {
			t.Fatalf("got %v, %v; want event %d", part, err, want)
		}
	}
	if _, err := stream.Recv(); !fault.Is(err, fault.NavigationFailed) {
		t.Fatalf("the stream ended with %v", err)
	}
}

func TestHangingUpReachesTheOrchestrator(t *testing.T) {
	f := start(t)
	ctx, hangUp := context.WithCancel(t.Context())
	stream := must(saccadev1.NewRunServiceClient(f.tcp).StreamRun(ctx, &saccadev1.StreamRunRequest{Spec: &saccadev1.RunSpec{Goal: "linger", MaxSteps: 1}}))
	must(stream.Recv())
	hangUp()
	select {
	case <-f.hungUp:
	case <-time.After(time.Minute):
		t.Fatal("the call went on upstream")
	}
}

func TestClientStreamArrivesWhole(t *testing.T) {
	stream := must(saccadev1.NewSessionServiceClient(start(t).tcp).StageFile(t.Context()))
	for _, part := range []string{"one ", "two ", "three"} {
		if err := stream.Send(&saccadev1.StageFileRequest{Data: []byte(part)}); err != nil {
			t.Fatal(err)
		}
	}
	if staged, err := stream.CloseAndRecv(); staged.GetFileId() != "one two three" {
		t.Fatalf("got %v, %v", staged, err)
	}
}

func TestInvalidRequestsAreRefused(t *testing.T) {
	f := start(t)
	_, err := saccadev1.NewSessionServiceClient(f.tcp).OpenSession(t.Context(), &saccadev1.OpenSessionRequest{WaitUntil: 99})
	wantFault(t, err, fault.InvalidArgument)
	_, err = must(saccadev1.NewRunServiceClient(f.tcp).StreamRun(t.Context(), new(saccadev1.StreamRunRequest))).Recv()
	wantFault(t, err, fault.InvalidArgument)
}

func TestOversizeRequestsGoNoFurther(t *testing.T) {
	f := start(t)
	_, err := saccadev1.NewSessionServiceClient(f.unix).OpenSession(t.Context(), &saccadev1.OpenSessionRequest{Url: strings.Repeat("x", limits.Text+1)})
	if wantFault(t, err, fault.InvalidArgument); len(f.opened) > 0 {
		t.Error("the request reached the orchestrator")
	}
	spec := &saccadev1.RunSpec{Goal: strings.Repeat("x", limits.Goal+1), MaxSteps: 1}
	_, err = must(saccadev1.NewRunServiceClient(f.tcp).StreamRun(t.Context(), &saccadev1.StreamRunRequest{Spec: spec})).Recv()
	wantFault(t, err, fault.InvalidArgument)
}

func TestAnEndlessUploadIsCutOffAndTheNextIsNot(t *testing.T) {
	sessions := saccadev1.NewSessionServiceClient(start(t).unix)
	stream := must(sessions.StageFile(t.Context()))
	part := &saccadev1.StageFileRequest{Data: make([]byte, 1<<20)}
	for sent := 0; stream.Send(part) == nil; sent += len(part.GetData()) {
		if sent > 2*limits.Upload {
			t.Fatal("the upload goes on")
		}
	}
	_, err := stream.CloseAndRecv()
	wantFault(t, err, fault.InvalidArgument)

	stream = must(sessions.StageFile(t.Context()))
	if err := stream.Send(part); err != nil {
		t.Fatal(err)
	}
	must(stream.CloseAndRecv())
}

func TestSettingsNeedTheUnixSocket(t *testing.T) {
	f := start(t)
	settings := &saccadev1.Settings{Values: map[string]string{"headed": "true"}}
	for _, sent := range []*saccadev1.Settings{settings, {}} {
		_, err := saccadev1.NewSessionServiceClient(f.tcp).OpenSession(t.Context(), &saccadev1.OpenSessionRequest{Settings: sent})
		wantFault(t, err, fault.PermissionDenied)
		_, err = must(saccadev1.NewRunServiceClient(f.tcp).StreamRun(t.Context(), &saccadev1.StreamRunRequest{Spec: &saccadev1.RunSpec{MaxSteps: 1}, Settings: sent})).Recv()
		wantFault(t, err, fault.PermissionDenied)
	}
	_, err := saccadev1.NewAdminServiceClient(f.tcp).Doctor(t.Context(), &saccadev1.DoctorRequest{Settings: settings})
	wantFault(t, err, fault.PermissionDenied)
	if len(f.opened) > 0 {
		t.Fatal("a refused request reached the orchestrator")
	}
	must(saccadev1.NewSessionServiceClient(f.unix).OpenSession(t.Context(), &saccadev1.OpenSessionRequest{Settings: settings}))
	if got := (<-f.opened).GetSettings().GetValues(); got["headed"] != "true" {
		t.Fatalf("the orchestrator got %v", got)
	}
}

func TestStoppingNeedsTheUnixSocket(t *testing.T) {
	f := start(t)
	_, err := saccadev1.NewAdminServiceClient(f.tcp).StopDaemon(t.Context(), new(saccadev1.StopDaemonRequest))
	wantFault(t, err, fault.PermissionDenied)
	// A second stop would close the channel twice, and so fail.
	stopping := must(saccadev1.NewAdminServiceClient(f.unix).StopDaemon(t.Context(), new(saccadev1.StopDaemonRequest)))
	<-f.stopped
	about := must(saccadev1.NewAdminServiceClient(f.tcp).GetDaemon(t.Context(), new(saccadev1.GetDaemonRequest)))
	if int(stopping.GetPid()) != os.Getpid() || about.GetPid() != stopping.GetPid() || !slices.Equal(about.GetServices(), []string{"gateway"}) {
		t.Fatalf("got %v and %v", stopping, about)
	}
}

func TestReflectionListsThePublicServices(t *testing.T) {
	stream := must(grpc_reflection_v1.NewServerReflectionClient(start(t).tcp).ServerReflectionInfo(t.Context()))
	if err := stream.Send(&grpc_reflection_v1.ServerReflectionRequest{MessageRequest: new(grpc_reflection_v1.ServerReflectionRequest_ListServices)}); err != nil {
		t.Fatal(err)
	}
	var names []string
	for _, service := range must(stream.Recv()).GetListServicesResponse().GetService() {
		names = append(names, service.GetName())
	}
	for _, want := range []string{"saccade.v1.AdminService", "saccade.v1.RunService", "saccade.v1.SessionService"} {
		if !slices.Contains(names, want) {
			t.Errorf("%s is not among %v", want, names)
		}
	}
}
