package chromium

import (
	"os"
	"regexp"

	"github.com/saccade-run/saccade/services/fault"
)

// WithoutSandbox reads the sandbox setting: on, off or auto. A sandbox that cannot start is an error,
// and never a reason to go without.
func WithoutSandbox(setting string) bool {
	return setting == "off" || setting == "auto" && os.Geteuid() == 0 // Chromium has no sandbox for root
}

// sandboxFailure matches what Chromium prints when it cannot confine its children.
var sandboxFailure = regexp.MustCompile(`(?i)no usable sandbox|s(et)?uid sandbox|without --no-sandbox|move to new namespace|sys_chroot|credentials\.cc`)

func sandboxFailed(options Options) error {
	why := "the system does not let it make user namespaces, as in a container with the default seccomp profile"
	if os.Geteuid() == 0 {
		why = "it has none for root"
	}
	return fault.New(fault.BrowserNotRunning, "%s could not start its sandbox: %s", options.Executable, why).
		WithHint("Run saccaded as a user who may make user namespaces. Where a container is isolation enough, set SACCADE_SANDBOX=off.")
}
