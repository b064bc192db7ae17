package command

import (
	"os"
	"strings"
	"time"

	"github.com/saccade-run/saccade/cmd/internal/daemon"
	"github.com/saccade-run/saccade/cmd/internal/output"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/finding"
	"github.com/saccade-run/saccade/services/words"
)

func doctorCommand() command {
	return command{
		use: "doctor", summary: "Try the browser, the configuration and each configured model",
		example: "saccade doctor\nsaccade doctor --model anthropic/claude-sonnet-5-5", start: daemon.Always, despiteFile: true, flags: defineModelFlags,
		run: func(c *call, _ []string) (output.Result, error) {
			findings := []*saccadev1.Finding{c.examineConfiguration()}
			answer, err := c.admin.Doctor(c.ctx, &saccadev1.DoctorRequest{Settings: c.settings()})
			if err != nil {
				findings = append(findings, finding.Failed("daemon", c.link.Explain(err)))
			}
			return doctorResult(append(findings, answer.GetFindings()...)), nil
		},
	}
}

func (c *call) examineConfiguration() *saccadev1.Finding {
	if c.brokenFile != nil {
		return finding.Failed("configuration", c.brokenFile)
	}
	detail := c.link.Home.ConfigFile
	if _, err := os.Stat(detail); err != nil {
		detail = "no file at " + detail
	}
	return &saccadev1.Finding{Part: "configuration", Health: saccadev1.Health_HEALTH_OK, Detail: detail}
}

func doctorResult(findings []*saccadev1.Finding) output.Result {
	healthy := true
	rows := [][]string{{"PART", "STATE", "TIME", "DETAIL"}}
	for _, found := range findings {
		healthy = healthy && found.GetHealth() != saccadev1.Health_HEALTH_FAILED
		latency, said := "", found.GetDetail()
		if found.GetLatency() != nil {
			latency = found.GetLatency().AsDuration().Round(time.Millisecond).String()
		}
		if said == "" {
			said = found.GetHint()
		}
		rows = append(rows, []string{found.GetPart(), strings.ReplaceAll(words.Enum(found.GetHealth()), "_", " "), latency, said})
		if hint := found.GetHint(); hint != "" && hint != said {
			rows = append(rows, []string{"", "", "", hint})
		}
	}
	described := output.List(findings, func(found *saccadev1.Finding) output.Object {
		fields := output.Fields(found).Without("latency")
		if found.GetLatency() == nil {
			return fields
		}
		return fields.With("latencyMs", float64(found.GetLatency().AsDuration().Microseconds())/1000)
	})
	return output.Result{Text: output.Table(rows), JSON: output.With("ok", healthy).With("findings", described), Unmet: !healthy}
}
