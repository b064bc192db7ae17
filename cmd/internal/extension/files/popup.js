"use strict";
(() => {
  // ../../../gateway/internal/console/src/dom.ts
  function h(tag, properties = "", ...children) {
    const element = Object.assign(
      document.createElement(tag),
      typeof properties === "string" ? { className: properties } : properties
    );
    return fill(element, ...children);
  }
  function fill(parent, ...children) {
    parent.replaceChildren(...children.filter((child) => child !== false && child !== void 0));
    return parent;
  }

  // ../../../gateway/internal/console/src/types.ts
  function hasEnded(run) {
    return run.state === "RUN_STATE_FINISHED";
  }
  function plain(name) {
    return name.replace(/^(REASON|RUN_STATE|HALT_KIND|HEALTH)_/, "").replaceAll("_", " ").toLowerCase();
  }
  function standing(run) {
    if (run.halt) return [run.halt.kind === "HALT_KIND_PAUSED" ? "paused" : "needs you", "warn"];
    if (!hasEnded(run)) return [plain(run.state), "busy"];
    if (run.success) return [run.verified ? "verified" : "done, not verified", "good"];
    return [plain(run.reason ?? ""), "bad"];
  }

  // src/popup.ts
  var part = (id) => document.getElementById(id);
  var state;
  var worker;
  function connect() {
    worker = chrome.runtime.connect();
    worker.onMessage.addListener(show);
    worker.onDisconnect.addListener(connect);
  }
  function order(given) {
    worker.postMessage(given);
  }
  function show(next) {
    const { paired, busy, task, run, error } = next;
    const halt = busy ? run?.halt : void 0;
    part("pairing").hidden = paired;
    part("task").hidden = !paired;
    if (task && !state)
      [part("goal").value, part("until").value, part("overlay").checked] = [task.goal, task.until, task.overlay];
    if (paired !== state?.paired) part(paired ? "goal" : "code").focus();
    state = next;
    [part("standing").textContent, part("standing").className] = run && !error ? standing(run) : [busy ? "starting" : "", ""];
    part("run").textContent = !busy ? "Run" : halt ? "Resume" : "Pause";
    part("run").disabled = part("step").disabled = halt?.step !== void 0;
    part("stop").disabled = !busy;
    part("copy").disabled = !run;
    part("question").hidden = !halt?.step;
    part("asked").textContent = `Allow this? ${halt?.step?.description}${halt?.step?.target?.row ? ` in the row \u201C${halt.step.target.row}\u201D` : ""}`;
    fill(
      part("steps"),
      ...(run?.history ?? []).map((step) => h("li", "", step.description, h("span", "", step.outcome)))
    );
    part("detail").textContent = error ?? (run?.success ? "" : run?.detail ?? "");
  }
  async function go(stepping) {
    const halt = state?.run?.halt?.number;
    if (state?.busy) return order({ steer: !halt ? "PAUSE" : stepping ? "STEP" : "RESUME", halt });
    if (!part("task").reportValidity()) return;
    const [tab] = await chrome.tabs.query({ active: true, currentWindow: true });
    const start = { goal: part("goal").value, until: part("until").value.trim(), overlay: part("overlay").checked };
    order({ start, tabId: tab?.id ?? -1, paused: stepping });
  }
  part("pairing").onsubmit = (event) => {
    event.preventDefault();
    order({ pair: part("code").value.trim() });
  };
  part("task").onsubmit = (event) => {
    event.preventDefault();
    void go(false);
  };
  part("goal").onkeydown = (event) => {
    if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    part("run").click();
  };
  part("step").onclick = () => go(true);
  part("keep").onclick = async () => {
    const { id = -1 } = await chrome.windows.getCurrent();
    await chrome.sidePanel.open({ windowId: id });
    close();
  };
  part("stop").onclick = () => order({ stop: true });
  part("approve").onclick = () => order({ steer: "APPROVE", halt: state?.run?.halt?.number });
  part("refuse").onclick = () => order({ steer: "DENY", halt: state?.run?.halt?.number });
  part("copy").onclick = () => navigator.clipboard.writeText(JSON.stringify(state?.run, null, 2));
  connect();
})();
