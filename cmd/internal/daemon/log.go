package daemon

import (
	"cmp"
	"encoding/json"
	"os"
	"strings"

	"github.com/saccade-run/saccade/services/fault"
)

// maxLog is the size past which a new daemon sets the log aside, in place of the one before.
const maxLog = 4 << 20

// openLog opens the log for a new daemon, and says at which byte its part will begin.
func openLog(path string) (*os.File, int64, error) {
	var size int64
	if info, err := os.Stat(path); err == nil {
		if size = info.Size(); size > maxLog && os.Rename(path, path+".old") == nil {
			size = 0
		}
	}
	log, err := os.OpenFile(path, os.O_CREATE|os.O_APPEND|os.O_WRONLY, 0o600)
	return log, size, err
}

// whyNotStarted explains a daemon's early end from its part of the log: by the fault that it recorded,
// else by the first line that is no record, such as a panic's, else by how it ended.
func whyNotStarted(path string, from int64, ending error) error {
	log, _ := os.ReadFile(path) // without it, there is still the ending to tell
	code, hint, reason := fault.Unavailable, "Its log is "+path+".", ""
	for line := range strings.Lines(string(log[min(from, int64(len(log))):])) {
		var record struct {
			Code        fault.Code
			Error, Hint string
		}
		if json.Unmarshal([]byte(line), &record) != nil {
			reason = cmp.Or(reason, strings.TrimSpace(line))
		} else if record.Code != "" {
			code, reason, hint = record.Code, record.Error, strings.TrimSpace(record.Hint+" "+hint)
			break
		}
	}
	return fault.New(code, "the daemon did not start: %s", cmp.Or(reason, ending.Error())).WithHint("%s", hint)
}
