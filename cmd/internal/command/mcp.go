package command

import (
	"context"
	"os"

	"github.com/saccade-run/saccade/cmd/internal/daemon"
	"github.com/saccade-run/saccade/cmd/internal/output"
	"github.com/saccade-run/saccade/cmd/internal/relay"
	mcppb "github.com/saccade-run/saccade/proto/saccade/mcp/v1alpha1"
	"github.com/saccade-run/saccade/services/config"
)

func mcpCommand() command {
	return command{
		use: "mcp", summary: "Serve an agent by the Model Context Protocol, on stdin and stdout",
		example: "saccade mcp\nsaccade -s work --headed mcp\nsaccade mcp --model anthropic/claude-sonnet-5-5", flags: defineModelFlags,
		run: func(c *call, _ []string) (output.Result, error) {
			return output.Result{Streamed: true}, relay.Run(c.ctx, os.Stdin, c.printer.Stdout, mcpGateway{c})
		},
	}
}

// mcpGateway reads the configuration afresh each time, as a command would.
type mcpGateway struct{ *call }

func (g mcpGateway) Connect(ctx context.Context) (mcppb.RelayService_RelayClient, error) {
	c, err := newCall(ctx, command{}, g.flags, g.printer)
	if err != nil {
		return nil, err
	}
	c.link.Start = daemon.Always
	stream, err := mcppb.NewRelayServiceClient(c.link).Relay(ctx)
	return stream, c.link.Explain(err)
}

func (g mcpGateway) Wrap(message []byte) (*mcppb.RelayRequest, error) {
	c, err := newCall(g.ctx, command{}, g.flags, g.printer)
	if err != nil {
		return nil, err
	}
	part := &mcppb.RelayRequest{Message: message, Settings: c.settings()}
	if c.config.Origin(config.Session) != "" {
		part.Session = c.session
	}
	return part, nil
}
