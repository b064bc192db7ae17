// The main view: a goal, its page and its steps.

import { call, Fault, stream } from "./api";
import { attempt, button, field, report, sleep } from "./controls";
import { fill, h } from "./dom";
import { Live } from "./live";
import { RunRecord } from "./record";
import { advance, hasEnded, type Run, type RunEvent, type Steering } from "./types";

/** Kept from one view to the next, so that a goal can be changed and run again. */
const inputs = {
  url: h("input", { placeholder: "https://…", spellcheck: false }),
  goal: h("input", { placeholder: "open Settings, type Lisbon into City and click Save" }),
  until: h("input", { placeholder: "optional" }),
  takeOver: h("input", { type: "checkbox" }),
};

async function start(session: string | undefined, paused: boolean): Promise<void> {
  const [url, until] = [inputs.url.value.trim(), inputs.until.value.trim()];
  const spec = {
    goal: inputs.goal.value,
    url,
    until: until ? [{ text: until }] : [],
    // Without an address, it goes on from the page in view.
    session: url && session?.startsWith("run-") ? undefined : session,
    paused,
    approve: true,
    takeOver: inputs.takeOver.checked,
    keepSession: true,
  };
  location.hash = `#/run/${(await call<{ run: Run }>("runs", { spec })).run.id}`;
}

/** Tells of a run's events to its end, across broken connections. */
async function follow(id: string, signal: AbortSignal, tell: (event: RunEvent) => void): Promise<void> {
  for (let seen = 0; ; await sleep(1000)) {
    try {
      for await (const { event } of stream<{ event: RunEvent }>(`runs/${id}/events?afterSequence=${seen}`, signal)) {
        seen = event.sequence;
        tell(event);
      }
      return;
    } catch (error) {
      if (signal.aborted || (error instanceof Fault && error.code !== "UNAVAILABLE")) throw error;
      report(error);
    }
  }
}

export function runView(about: { id?: string; session?: string }, signal: AbortSignal): HTMLElement[] {
  let run: Run | undefined;
  let starting = false;
  const going = () => run !== undefined && !hasEnded(run);
  const steer = async (steering: Steering) => {
    await call(`runs/${run?.id}/steer`, { steering: `STEERING_${steering}`, halt: run?.halt?.number });
  };
  const go = async (stepping: boolean) => {
    if (going()) return steer(!run?.halt ? "PAUSE" : stepping ? "STEP" : "RESUME");
    starting = true;
    update();
    await start(run?.session ?? about.session, stepping).finally(() => {
      starting = false;
      update();
    });
  };
  const copy = async () => {
    await navigator.clipboard.writeText(JSON.stringify(run, null, 2));
    buttons.copy.textContent = "Copied";
    buttons.copy.onblur = () => fill(buttons.copy, "Copy trace");
  };
  const buttons = {
    run: h("button", { className: "primary", title: "Enter" }, "Run"),
    step: button("Step", () => go(true)),
    stop: button("Stop", () => call(`runs/${run?.id}/cancel`, {})),
    copy: button("Copy trace", copy),
  };
  const [live, record] = [new Live(), new RunRecord(steer)];

  function update(): void {
    const asks = run?.halt?.kind === "HALT_KIND_APPROVAL";
    buttons.run.textContent = starting ? "Starting…" : !going() ? "Run" : run?.halt ? "Resume" : "Pause";
    buttons.run.disabled = buttons.step.disabled = asks || starting;
    buttons.stop.disabled = !going();
    buttons.copy.disabled = !run;
    live.allow(!going() || (run?.halt !== undefined && !asks), run?.halt?.step?.target?.ref);
    if (run) record.show(run);
  }

  const form = h(
    "form",
    "card goal",
    h(
      "div",
      "row",
      field(about.session ? `Address (none stays in ${about.session})` : "Address", inputs.url),
      field("Goal", inputs.goal, "wide"),
      field("Done when the page says", inputs.until),
    ),
    h(
      "div",
      "row",
      buttons.run,
      buttons.step,
      buttons.stop,
      h("label", "tick grow", inputs.takeOver, "Let me take over if it is stuck"),
      buttons.copy,
    ),
  );
  form.onsubmit = (event) => {
    event.preventDefault();
    attempt(() => go(false));
  };
  addEventListener("keydown", (event) => event.key === "Escape" && buttons.stop.click(), { signal });
  if (about.session) void live.watch(about.session, "", signal);
  if (about.id) {
    run = { id: about.id, state: "RUN_STATE_QUEUED" };
    follow(about.id, signal, (event) => {
      run = advance(run as Run, event);
      if (event.started) void live.watch(run.session ?? "", run.goal ?? "", signal);
      update();
    }).catch(report);
  }
  update();
  queueMicrotask(() => (about.id ? buttons.step : inputs.url).focus());
  return [form, h("div", "stage", live.element, record.element)];
}
