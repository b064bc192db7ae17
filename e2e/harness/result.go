package harness

// Result is what `saccade run` printed.
type Result struct {
	Output `json:"-"`

	Success, Verified           bool
	Reason, GuardReason, Detail string
	Steps                       int
	URL, Session                string
	RunID, TraceID              string
	History                     []map[string]any
	Phases                      map[string]float64
	ServerModels                []string
}

// Run runs `saccade run` with these arguments. The run has to start, but need not succeed.
func (c *CLI) Run(args ...string) Result {
	c.t.Helper()
	result := Result{Output: c.Do(append([]string{"run"}, args...)...)}
	result.Decode(c.t, &result)
	exit := 1
	if result.Success {
		exit = 0
	}
	if result.Reason == "" || result.Exit != exit {
		c.t.Fatalf("want a result with a reason, and exit code %d: %s", exit, result)
	}
	return result
}

// Expect runs a goal, which has to end for that reason.
func (c *CLI) Expect(reason string, args ...string) Result {
	c.t.Helper()
	result := c.Run(args...)
	if result.Reason != reason {
		c.t.Fatalf("the reason is %s, want %s: %s", result.Reason, reason, result)
	}
	return result
}
