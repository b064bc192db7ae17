package chromium

import (
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/saccade-run/saccade/services/config"
	"github.com/saccade-run/saccade/services/fault"
)

// Kind is what two sessions must agree on to share a browser.
type Kind struct {
	Executable string
	Headed     bool
	NoSandbox  bool
	// Display and XAuthority say where the window goes, if not where ours would.
	Display, XAuthority string
	// Proxied closes the ways round a proxy. Each session in the browser is then given one.
	Proxied bool
}

// CanShow says why a browser of this kind could not show a window, if that is plain without trying.
func (k Kind) CanShow() error {
	if name := filepath.Base(k.Executable); slices.ContainsFunc(editions, func(e edition) bool { return e.headless && slices.Contains(e.commands, name) }) {
		return fault.New(fault.InvalidArgument, "%s cannot show a window", k.Executable).
			WithHint("Leave out --headed, or name a full browser in SACCADE_BROWSER.")
	}
	if runtime.GOOS == "linux" && k.Display+os.Getenv("DISPLAY")+os.Getenv("WAYLAND_DISPLAY") == "" {
		return fault.New(fault.BrowserNotRunning, "there is no display to show a window on").WithHint("Leave out --headed, or set DISPLAY.")
	}
	return nil
}

// environment is ours without its settings, for those hold tokens and keys that no browser needs.
func (k Kind) environment() []string {
	environment := slices.DeleteFunc(os.Environ(), func(pair string) bool {
		name, _, _ := strings.Cut(pair, "=")
		return config.IsVariable(strings.ToUpper(name))
	})
	for name, value := range map[string]string{"DISPLAY": k.Display, "XAUTHORITY": k.XAuthority} {
		if value != "" {
			environment = append(environment, name+"="+value)
		}
	}
	return environment
}

// Options says how to start a browser.
type Options struct {
	Kind
	// Owner is the executor's folder, by which EndOrphans knows the browser.
	Owner string
	// ProfileDir is its user data directory.
	ProfileDir string
	// Lasting says that the profile is kept, and is the one in use: a blank tab opens in it at once.
	Lasting bool
	// Proxy is the address of the proxy for that profile, if it has one.
	Proxy string
}

// NoProxyBypass takes away the exception that a browser makes for loopback and link-local addresses.
const NoProxyBypass = "<-loopback>"

const pipeSwitch = "--remote-debugging-pipe"

var disabledFeatures = []string{
	// Each of these starts a renderer for every window.
	"WebUIOmniboxPopup", "WebUIOmniboxAimPopup", "WebUIOmniboxFullPopup",
	// With these, a navigation builds a new frame host and keeps the old document, which is slower.
	"RenderDocument", "BackForwardCache",
	// These hold input back, or swap a page in that we have not prepared.
	"PaintHolding", "Prerender2",
	// These talk to the browser's maker, or put bubbles over the page.
	"Translate", "OptimizationHints", "MediaRouter", "AutofillServerCommunication", "PasswordLeakDetection",
	"NetworkTimeServiceQuerying", "HttpsUpgrades",
}

func (o Options) arguments() []string {
	arguments := []string{
		pipeSwitch, ownerSwitch(o.Owner),
		"--user-data-dir=" + o.ProfileDir,
		"--disable-features=" + strings.Join(disabledFeatures, ","),
		// Otherwise the pipe sets navigator.webdriver.
		"--disable-blink-features=AutomationControlled",
		// The headless shell does not isolate sites unless told to.
		"--site-per-process",
		// Input right after a load is dropped unless this is given.
		"--allow-pre-commit-input",
		"--no-first-run", "--no-default-browser-check", "--disable-search-engine-choice-screen", "--hide-crash-restore-bubble",
		"--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-default-apps",
		"--disable-component-extensions-with-background-pages", "--disable-breakpad", "--disable-domain-reliability",
		// Sessions work side by side, and most are not in front.
		"--disable-background-timer-throttling", "--disable-backgrounding-occluded-windows", "--disable-renderer-backgrounding",
		"--disable-ipc-flooding-protection", "--disable-hang-monitor", "--disable-popup-blocking", "--disable-prompt-on-repost",
		"--disable-smooth-scrolling",
		// A keyring would ask for a password, and differs between a desktop and a server.
		"--password-store=basic", "--use-mock-keychain",
		"--window-size=1280,900",
	}
	if o.NoSandbox {
		arguments = append(arguments, "--no-sandbox")
	}
	if o.Headed {
		arguments = append(arguments, "--test-type") // or a banner warns of the switches above
	} else {
		arguments = append(arguments, "--headless", "--disable-gpu", "--mute-audio",
			// With no mouse attached, pages would be told that they are on a touch screen.
			"--blink-settings=primaryHoverType=2,availableHoverTypes=2,primaryPointerType=4,availablePointerTypes=4")
	}
	if o.Proxied {
		arguments = append(arguments,
			// A look-up can carry data, so names are left to the proxy.
			"--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
			// WebRTC would send UDP by itself. The headless shell reads the first switch, and Chrome the second.
			"--force-webrtc-ip-handling-policy=disable_non_proxied_udp", "--webrtc-ip-handling-policy=disable_non_proxied_udp")
	}
	if o.Proxy != "" {
		arguments = append(arguments, "--proxy-server="+o.Proxy, "--proxy-bypass-list="+NoProxyBypass)
	}
	if o.Lasting {
		return append(arguments, "about:blank")
	}
	return append(arguments, "--no-startup-window")
}
