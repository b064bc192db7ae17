package executor

import (
	"context"
	"crypto/rand"

	"github.com/saccade-run/saccade/executor/internal/read"
	"github.com/saccade-run/saccade/executor/internal/session"
	"github.com/saccade-run/saccade/executor/internal/tab"
	pb "github.com/saccade-run/saccade/proto/saccade/executor/v1alpha1"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/finding"
	"github.com/saccade-run/saccade/services/inputs"
)

// Doctor opens a private session as any caller would, and captures its blank page.
func (s *server) Doctor(ctx context.Context, request *pb.DoctorRequest) (*pb.DoctorResponse, error) {
	ctx, cancel := context.WithTimeout(ctx, inputs.DefaultTimeout)
	defer cancel()
	name := "doctor-" + rand.Text()[:8]
	defer func() { _, _ = s.sessions.Close(context.WithoutCancel(ctx), name, true) }()
	browser := finding.Try("browser", func() (about string, err error) {
		settings, err := s.config.For(request.GetSettings())
		if err != nil {
			return "", err
		}
		opened, _, err := s.sessions.Open(ctx, name, &saccadev1.SessionOptions{Ephemeral: true}, settings, session.Limits{})
		if err != nil {
			return "", err
		}
		err = opened.InTurn(ctx, func(t *tab.Tab) (err error) {
			if _, _, err = read.Capture(ctx, t, read.Options{}); err == nil {
				about, err = opened.Browser(ctx, t)
			}
			return err
		})
		return about, err
	})
	return &pb.DoctorResponse{Findings: []*saccadev1.Finding{browser}}, nil
}
