package chromium

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"strings"
	"sync"
	"time"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/chromedp"

	"github.com/saccade-run/saccade/executor/internal/devtools"
	"github.com/saccade-run/saccade/services/fault"
)

// closeGrace is how long a browser gets to write its profile out.
const closeGrace = 5 * time.Second

// Process is a browser that we started. It outlives the context that started it, but not us: it
// exits when its pipe closes.
type Process struct {
	Conn   *devtools.Conn
	cmd    *exec.Cmd
	exited chan struct{}
}

// Start starts a browser, and waits until it answers.
func Start(ctx context.Context, options Options) (*Process, error) {
	if !Unlock(options.ProfileDir) {
		return nil, fault.New(fault.BrowserNotRunning, "another browser is using the profile %s", options.ProfileDir).WithHint("Close that browser, or use another session.")
	}
	theirInput, ourOutput, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	ourInput, theirOutput, err := os.Pipe()
	if err != nil {
		return nil, errors.Join(err, theirInput.Close(), ourOutput.Close())
	}
	var output lastWords
	cmd := exec.Command(options.Executable, options.arguments()...)
	cmd.Env, cmd.Stderr = options.environment(), &output
	cmd.WaitDelay = 100 * time.Millisecond // its children hold stderr too
	if err = prepare(cmd, theirInput, theirOutput, options.Lasting); err == nil {
		err = cmd.Start()
	}
	_, _ = theirInput.Close(), theirOutput.Close()
	p := &Process{Conn: devtools.Open(chromedp.NewPipeConn(ourInput, ourOutput)), cmd: cmd, exited: make(chan struct{})}
	if err != nil {
		p.Conn.Close()
		return nil, notStarted(options, err.Error())
	}
	go func() {
		_ = cmd.Wait()
		killTree(cmd.Process)
		p.Conn.Close()
		Unlock(options.ProfileDir)
		close(p.exited)
	}()
	if _, err := devtools.Call(ctx, p.Conn.Session(""), browser.GetVersion, cdp.Empty{}); err != nil {
		if ctx.Err() != nil {
			p.Kill()
			return nil, fault.New(fault.Timeout, "%s did not start in time", options.Executable).WithHint("Allow more time with --timeout.")
		}
		p.Close()
		return nil, notStarted(options, output.String())
	}
	return p, nil
}

func notStarted(options Options, why string) error {
	if !options.NoSandbox && sandboxFailure.MatchString(why) {
		return sandboxFailed(options)
	}
	problem := fault.New(fault.BrowserNotRunning, "%s did not start: %s", options.Executable, why)
	if options.Headed {
		return problem.WithHint("A headed browser needs a display. Leave out --headed, or check DISPLAY.")
	}
	return problem.WithHint("Check that it runs by itself, or name another browser in SACCADE_BROWSER.")
}

// Close asks the browser to exit, kills it if it does not, and returns when it is gone.
func (p *Process) Close() {
	devtools.Send(p.Conn.Session(""), browser.Close, cdp.Empty{})
	select {
	case <-p.exited:
	case <-time.After(closeGrace):
		p.Kill()
	}
}

// Kill ends a browser whose profile is of no further use, and returns when it is gone.
func (p *Process) Kill() {
	select {
	case <-p.exited:
	default:
		killTree(p.cmd.Process)
		<-p.exited
	}
}

// lastWords keeps the end of what a browser prints, to explain a failed start.
type lastWords struct {
	mu   sync.Mutex
	text []byte
}

func (w *lastWords) Write(data []byte) (int, error) {
	const keep = 600
	w.mu.Lock()
	defer w.mu.Unlock()
	w.text = append(w.text, data...)
	w.text = w.text[max(0, len(w.text)-keep):]
	return len(data), nil
}

func (w *lastWords) String() string {
	w.mu.Lock()
	defer w.mu.Unlock()
	if len(w.text) == 0 {
		return "it exited without a word"
	}
	return strings.ToValidUTF8(strings.TrimSpace(string(w.text)), "")
}
