package executor_test

import "testing"

func TestWorkersRun(t *testing.T) {
	p := open(t, `<script>
		const start = code => "new Worker(URL.createObjectURL(new Blob([" + JSON.stringify(code) + "])))";
		const answer = new Promise(r => eval(start(start("postMessage(42)") + ".onmessage = e => postMessage(e.data)")).onmessage = e => r(e.data));
	</script>`)
	if got := p.evaluate("answer"); got != 42.0 {
		t.Errorf("a worker's worker answered %v", got)
	}
}

func TestAWorkersScriptIsNotWaitedFor(t *testing.T) {
	p := open(t, `<button onclick="new SharedWorker('/got.js'); new Worker('/got.js')">Start</button>`)
	if receipt := p.do(click("text=Start")); receipt.GetUnsettled() {
		t.Errorf("it waited for %v", receipt.GetWaitedFor())
	}
}
