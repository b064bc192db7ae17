package chromium

import (
	"os"
	"strings"
)

// Options says how to start a browser.
type Options struct {
	Executable string
	// ProfileDir is its user data directory.
	ProfileDir string
	Headed     bool
	// FirstTab opens a blank tab at once, while the rest of the browser starts.
	FirstTab bool
}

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
		"--remote-debugging-pipe",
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
	if os.Geteuid() == 0 {
		arguments = append(arguments, "--no-sandbox") // Chromium does not start as root otherwise
	}
	if !o.Headed {
		arguments = append(arguments, "--headless", "--disable-gpu", "--mute-audio",
			// With no mouse attached, pages would be told that they are on a touch screen.
			"--blink-settings=primaryHoverType=2,availableHoverTypes=2,primaryPointerType=4,availablePointerTypes=4")
	}
	if o.FirstTab {
		return append(arguments, "about:blank")
	}
	return append(arguments, "--no-startup-window")
}
