package extension

import (
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"io/fs"
	"os"
	"strings"

	"github.com/saccade-run/saccade/services/fault"
	"github.com/saccade-run/saccade/services/textfile"
)

// Pairing is the file with the pairing code: the port, a dash and a secret.
type Pairing string

func (p Pairing) code() string {
	file, _ := textfile.Read(string(p)) // without one, nothing is paired
	return file.Value()
}

// Port returns the port that a paired extension dials; "" if none is paired.
func (p Pairing) Port() string {
	port, _, _ := strings.Cut(p.code(), "-")
	return port
}

// Offer returns the code for a port, which is the earlier one if that is still right.
func (p Pairing) Offer(port string) (string, error) {
	if p.Port() == port {
		return p.code(), nil
	}
	code := port + "-" + rand.Text()
	return code, explain(textfile.Replace(string(p), []byte(code+"\n")))
}

// Revoke makes the code useless.
func (p Pairing) Revoke() error { return explain(os.Remove(string(p))) }

func explain(err error) error {
	if err == nil || errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return fault.New(fault.StorageFailed, "cannot keep the pairing: %w", err).WithHint("Check that SACCADE_HOME is writable.")
}

// proof shows that one side has the code, without sending it. Whatever has taken the daemon's port must
// neither learn it nor be given a tab.
func proof(code, side, challenge string) string {
	mac := hmac.New(sha256.New, []byte(code))
	mac.Write([]byte(side + " " + challenge))
	return hex.EncodeToString(mac.Sum(nil))
}
