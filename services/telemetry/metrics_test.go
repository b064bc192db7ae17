package telemetry

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"strings"
	"testing"

	"google.golang.org/grpc/stats"
	"google.golang.org/protobuf/types/known/timestamppb"

	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/fault"
)

func captureLog(t *testing.T) *bytes.Buffer {
	log, earlier := new(bytes.Buffer), slog.Default()
	slog.SetDefault(NewLogger(log))
	t.Cleanup(func() { slog.SetDefault(earlier) })
	return log
}

func TestMetricsStayBoundedAndOutliveAFailingGauge(t *testing.T) {
	gatherer, err := StartMetrics()
	if err != nil {
		t.Fatal(err)
	}
	log := captureLog(t)
	Gauge("saccade.good", "", func(context.Context) (int, error) { return 7, nil })
	Gauge("saccade.bad", "", func(context.Context) (int, error) { return 0, errors.New("the database is away") })
	const traceID = "0af7651916cd43dd8448eb211c80319c"
	// It was cancelled in the queue, so it has no start.
	run := &saccadev1.Run{Id: "r1", TraceId: traceID, Goal: "private", Url: "private", Detail: "private", EndTime: timestamppb.Now()}
	for i := range 100 {
		run.History = append(run.History, &saccadev1.Step{Rationale: &saccadev1.Rationale{Source: fmt.Sprint("decider", i)}})
	}
	RunEnded(t.Context(), run)
	if got := log.String(); !strings.Contains(got, `"trace_id":"`+traceID) || !strings.Contains(got, `"ms":0`) || strings.Contains(got, "private") {
		t.Errorf("the run was logged as %s", got)
	}

	families, err := gatherer.Gather()
	if err != nil {
		t.Fatal(err)
	}
	series, sums := map[string]int{}, map[string]float64{}
	for _, family := range families {
		for _, m := range family.GetMetric() {
			series[family.GetName()]++
			sums[family.GetName()] += m.GetCounter().GetValue() + m.GetGauge().GetValue()
		}
	}
	if series["saccade_steps_total"] != 25 || sums["saccade_steps_total"] != 100 || sums["saccade_good"] != 7 || series["saccade_bad"] != 0 {
		t.Errorf("series %v, with the sums %v", series, sums)
	}
}

func TestAFailedCallIsLoggedByWhoCanMendIt(t *testing.T) {
	for code, want := range map[fault.Code]string{fault.Internal: "ERROR", fault.Unavailable: "WARN", fault.InvalidArgument: "INFO"} {
		log := captureLog(t)
		ctx := Calls{}.TagRPC(t.Context(), &stats.RPCTagInfo{FullMethodName: "/saccade.v1.RunService/GetRun"})
		Calls{}.HandleRPC(ctx, &stats.End{Error: fault.New(code, "the message")})
		if got := log.String(); !strings.Contains(got, `"level":"`+want) || strings.Contains(got, "the message") != (code == fault.Internal) {
			t.Errorf("%s was logged as %s", code, got)
		}
	}
}
