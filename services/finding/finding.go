// Package finding makes the findings that each service gives to `saccade doctor`.
package finding

import (
	"time"

	"google.golang.org/protobuf/types/known/durationpb"

	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/fault"
)

// Try times an attempt to use a part, which says what answered.
func Try(part string, attempt func() (string, error)) *saccadev1.Finding {
	began := time.Now()
	detail, err := attempt()
	if err != nil {
		return Failed(part, err)
	}
	return &saccadev1.Finding{Part: part, Health: saccadev1.Health_HEALTH_OK, Detail: detail, Latency: durationpb.New(time.Since(began))}
}

// Failed reports a part's fault.
func Failed(part string, err error) *saccadev1.Finding {
	problem := fault.From(err)
	return &saccadev1.Finding{Part: part, Health: saccadev1.Health_HEALTH_FAILED, Detail: problem.Message, Hint: problem.Hint}
}

// NotConfigured reports an optional part that is not set up.
func NotConfigured(part, hint string) *saccadev1.Finding {
	return &saccadev1.Finding{Part: part, Health: saccadev1.Health_HEALTH_NOT_CONFIGURED, Hint: hint}
}
