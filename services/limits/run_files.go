package limits

import "github.com/saccade-run/saccade/services/fault"

const (
	// RunFiles is the most bytes in all the files of a run, which its orchestrator holds until the session is open.
	RunFiles = 64 << 20
	// QueuedFiles is the same for a queued run, whose files wait in the store.
	QueuedFiles = 16 << 20
)

// CheckRunFiles refuses a run whose files have this many bytes, if that is too many.
func CheckRunFiles(size int64, queued bool) error {
	switch {
	case queued && size > QueuedFiles:
		return fault.New(fault.InvalidArgument, "the files of a queued run are larger than the limit of %d MiB in all", QueuedFiles>>20).
			WithHint("Give fewer or smaller files, or run without --queue, which allows %d MiB.", RunFiles>>20)
	case size > RunFiles:
		return fault.New(fault.InvalidArgument, "the files of the run are larger than the limit of %d MiB in all", RunFiles>>20).
			WithHint("Give fewer or smaller files. In a named session, `saccade upload` takes %d MiB each.", Upload>>20)
	}
	return nil
}
