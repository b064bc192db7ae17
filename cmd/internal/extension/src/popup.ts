// Shows the worker's state, and passes a person's orders to it.

import { fill, h } from "../../../../gateway/internal/console/src/dom";
import { standing } from "../../../../gateway/internal/console/src/types";
import type { Order, State } from "./state";

const part = <Kind extends HTMLElement = HTMLInputElement>(id: string): Kind => document.getElementById(id) as Kind;

let state: State | undefined;
let worker: chrome.runtime.Port;

function connect(): void {
  worker = chrome.runtime.connect();
  worker.onMessage.addListener(show);
  worker.onDisconnect.addListener(connect); // Chrome has ended the idle worker
}

function order(given: Order): void {
  worker.postMessage(given);
}

function show(next: State): void {
  const { paired, busy, task, run, error } = next;
  const halt = busy ? run?.halt : undefined;
  part("pairing").hidden = paired;
  part("task").hidden = !paired;
  if (task && !state)
    [part("goal").value, part("until").value, part("overlay").checked] = [task.goal, task.until, task.overlay];
  if (paired !== state?.paired) part(paired ? "goal" : "code").focus();
  state = next;
  [part("standing").textContent, part("standing").className] =
    run && !error ? standing(run) : [busy ? "starting" : "", ""];
  part("run").textContent = !busy ? "Run" : halt ? "Resume" : "Pause";
  part("run").disabled = part("step").disabled = halt?.step !== undefined;
  part("stop").disabled = !busy;
  part("copy").disabled = !run;
  part("question").hidden = !halt?.step;
  part("asked").textContent =
    `Allow this? ${halt?.step?.description}${halt?.step?.target?.row ? ` in the row “${halt.step.target.row}”` : ""}`;
  fill(
    part("steps"),
    ...(run?.history ?? []).map((step) => h("li", "", step.description, h("span", "", step.outcome))),
  );
  part("detail").textContent = error ?? (run?.success ? "" : (run?.detail ?? ""));
}

async function go(stepping: boolean): Promise<void> {
  const halt = state?.run?.halt?.number;
  if (state?.busy) return order({ steer: !halt ? "PAUSE" : stepping ? "STEP" : "RESUME", halt });
  if (!part<HTMLFormElement>("task").reportValidity()) return;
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
// A click in the page closes a popup, also when the run makes it.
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
