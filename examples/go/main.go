// Command client runs a goal, and prints its events: client URL GOAL UNTIL_TEXT.
// SACCADE_SERVER and SACCADE_TOKEN say where and as whom.
package main

import (
	"context"
	"fmt"
	"os"

	"google.golang.org/genproto/googleapis/rpc/errdetails"
	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials/insecure"
	"google.golang.org/grpc/metadata"
	"google.golang.org/grpc/status"

	saccadev1 "example.com/saccade-client/gen/saccade/v1"
)

func main() {
	if len(os.Args) != 4 {
		fmt.Fprintln(os.Stderr, "usage: client URL GOAL UNTIL_TEXT")
		os.Exit(2)
	}
	until := &saccadev1.Condition{Kind: &saccadev1.Condition_Text{Text: os.Args[3]}}
	run, err := pursue(&saccadev1.RunSpec{Url: os.Args[1], Goal: os.Args[2], Until: []*saccadev1.Condition{until}})
	if err != nil {
		fmt.Fprintln(os.Stderr, explain(err))
		os.Exit(2)
	}
	fmt.Printf("finished: %s\n", run.GetReason())
	if !run.GetSuccess() { // a goal that was not reached is a result, and no error
		os.Exit(1)
	}
}

func pursue(spec *saccadev1.RunSpec) (*saccadev1.Run, error) {
	conn, err := grpc.NewClient(os.Getenv("SACCADE_SERVER"), grpc.WithTransportCredentials(insecure.NewCredentials()))
	if err != nil {
		return nil, err
	}
	defer conn.Close()
	runs := saccadev1.NewRunServiceClient(conn)
	ctx := metadata.AppendToOutgoingContext(context.Background(), "authorization", "Bearer "+os.Getenv("SACCADE_TOKEN"))

	started, err := runs.StartRun(ctx, &saccadev1.StartRunRequest{Spec: spec})
	if err != nil {
		return nil, err
	}
	events, err := runs.WatchRun(ctx, &saccadev1.WatchRunRequest{RunId: started.GetRun().GetId()})
	if err != nil {
		return nil, err
	}
	for {
		part, err := events.Recv()
		if err != nil {
			return nil, err
		}
		if step := part.GetEvent().GetStep(); step != nil {
			fmt.Printf("step %d: %s\n", step.GetNumber(), step.GetTarget().GetName())
		}
		if run := part.GetEvent().GetFinished(); run != nil {
			return run, nil
		}
	}
}

// explain gives an error's stable code, and its hint.
func explain(err error) string {
	problem := status.Convert(err)
	for _, detail := range problem.Details() {
		if info, ok := detail.(*errdetails.ErrorInfo); ok {
			return fmt.Sprintf("%s: %s\nhint: %s", info.GetReason(), problem.Message(), info.GetMetadata()["hint"])
		}
	}
	return err.Error()
}
