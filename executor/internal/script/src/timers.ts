// Runs in the page's world before its scripts, and tracks which timers an action set off. A timer belongs
// to the action if it was set during it, and neither by an older timer nor as the next turn of an old loop.
// It also marks the page's requests with who made them.
// The page may replace any built-in later, so this keeps its own references and uses few.

import { ANSWER, type Late, type Pending, QUESTION, type Question } from "./timer-channel";

interface Timer {
  delay: number;
  repeats: boolean;
  /** The action that it belongs to; 0 for none. */
  action: number;
  /** How many timers led to this one. */
  depth: number;
  /** What it will run, if it is a timer proper. */
  callback?: unknown;
  /** The round of waiting in which it was set, or last ran. */
  round: number;
}

type Schedule = (callback: unknown, ...rest: unknown[]) => number;

// Loading counts as the first action. It gets less patience: most pages start loops and beacons then.
const LOADING = 1;
const PATIENCE = {
  loading: { delay: 250, interval: -1, depth: 3 },
  acting: { delay: 1000, interval: 250, depth: 40 },
};
const SOON_MS = 5000;
/** The longest delay of a debounce or an autosave that is waited for, and the most timers on the way to one. */
const LATE = { delay: 3200, depth: 3 };
/** The calls of a callback that only takes something off the screen. */
const TIDYING =
  /\.remove\(\)|\.classList\.\w+\(|\.(removeChild|removeAttribute|setAttribute|getElementById|querySelector|hide|fadeOut|focus|blur|toLocale\w+)\(|new Date\(|Date\.now\(|Math\.\w+\(|setTimeout\((?=\s*(\(\)|function))|(function\s*\w*|\bif\s*)\(|\(\)\s*=>/g;
const WRITING =
  /fetch|post|put\b|patch|save|send|submit|publish|commit|sync\w*\(|flush|request|ajax|xhr|mutat|persist/i;
const MORE_THAN_TIDYING = /[(`]|location|native code|\.src\b/;

const { apply } = Reflect;
const { stringify } = JSON;
const { CustomEvent, UIEvent, Proxy: NativeProxy, performance, queueMicrotask } = window;
const now = performance.now.bind(performance);
const dispatch = performance.dispatchEvent.bind(performance);
const sourceOf = Function.prototype.toString;
const { slice, replace } = String.prototype;
const { test } = RegExp.prototype;
const { finally: atLast } = Promise.prototype;
const { create } = Object;
const { max } = Math;
const toNumber = Number;

const pending: Record<string, Timer> = create(null);
/** When each kind of timer was last set outside an action. A loop built on `await` shows only so. */
let idleHabits: Record<string, number> = create(null);
let habitCount = 0;
let readings = 0;
let actions = LOADING;
let action = document.readyState === "complete" ? 0 : LOADING;
let running: Timer | undefined;
let round = 0;
/** The actions whose write the page has acknowledged. Their timers only tidy up, unless they speak of writing. */
const answered: Record<number, true> = create(null);

function owner(callback: unknown, delay: number): number {
  if (running) return running.action;
  const habit = `${delay} ${apply(slice, apply(sourceOf, callback, []), [0, 80])}`;
  const isHabit = now() - (idleHabits[habit] ?? -Infinity) < 2 * delay + 500;
  if (action && !isHabit) return action;
  if (!(habit in idleHabits) && ++habitCount % 200 === 0) idleHabits = create(null);
  idleHabits[habit] = now();
  return 0;
}

/** Puts a step around a built-in. The handler inherits nothing, for any member would count as a trap. */
function wrap(
  holder: object,
  name: string,
  around: (native: Schedule, self: unknown, args: unknown[]) => unknown,
): void {
  const members = holder as Record<string, Schedule>;
  const handler: ProxyHandler<Schedule> = create(null);
  handler.apply = around;
  members[name] = new NativeProxy(members[name] as Schedule, handler);
}

/** The browser does not say whether a page is waiting for a response's body, so reading one counts as a timer. */
function trackReading(method: string): void {
  wrap(Response.prototype, method, (native, self, args) => {
    const key = `body${++readings}`;
    pending[key] = { delay: 0, repeats: false, action: running ? running.action : action, depth: 0, round };
    return apply(atLast, apply(native, self, args), [() => delete pending[key]]);
  });
}

function track(set: string, clear: string, family: string, repeats: boolean): void {
  wrap(window, set, (native, self, args) => {
    const callback = args[0];
    if (typeof callback !== "function") return apply(native, self, args);
    const delay = family === "timer" ? toNumber(args[1]) || 0 : 0;
    const depth = running ? running.depth + 1 : 0;
    const timer: Timer = { delay, repeats, action: owner(callback, delay), depth, round };
    if (family === "timer") timer.callback = callback;
    args[0] = function (this: unknown, ...given: unknown[]) {
      if (!repeats) delete pending[family + id];
      running = timer;
      timer.round = round;
      try {
        return apply(callback, this, given);
      } finally {
        // Left set for the microtasks already queued: promise continuations and mutation observers.
        queueMicrotask(() => {
          if (running === timer) running = undefined;
        });
      }
    };
    const id: number = apply(native, self, args);
    pending[family + id] = timer;
    return id;
  });
  wrap(window, clear, (native, self, args) => {
    delete pending[family + toNumber(args[0])];
    return apply(native, self, args);
  });
}

function awaited(timer: Timer): boolean {
  const patience = action === LOADING ? PATIENCE.loading : PATIENCE.acting;
  const longest = timer.repeats ? patience.interval : patience.delay;
  return action !== 0 && timer.action === action && timer.delay <= longest && timer.depth <= patience.depth;
}

function mayWrite({ callback, delay, action: own }: Timer): boolean {
  if (!callback || delay > LATE.delay) return false;
  const calls = apply(replace, apply(sourceOf, callback, []), [TIDYING, ""]);
  return apply(test, MORE_THAN_TIDYING, [calls]) && (!answered[own] || apply(test, WRITING, [calls]));
}

/** Whether a timer follows from an action, and is no turn of a loop. */
function fromAction(timer: Timer): boolean {
  return timer.action > LOADING && !timer.repeats && timer.depth <= LATE.depth;
}

function reportLate(): Late {
  const found: Late = create(null);
  for (const id in pending) {
    const timer = pending[id] as Timer;
    if (!mayWrite(timer)) continue;
    found.any = true;
    if (fromAction(timer)) found.ofAction = true;
    if (timer.round < round) found.unturned = true;
  }
  return found;
}

/** The browser reports the functions on the stack of each request, so their names can tell the executor its cause. */
const CAUSES = {
  "saccade:action": (native: Schedule, self: unknown, args: unknown[]) => apply(native, self, args),
  "saccade:background": (native: Schedule, self: unknown, args: unknown[]) => apply(native, self, args),
  "saccade:beacon": (native: Schedule, self: unknown, args: unknown[]) => apply(native, self, args),
};

/** Whether a fetch is one whose answer the page does not expect to see. */
function unheeded(args: unknown[]): boolean {
  const options = (args[1] ?? args[0]) as RequestInit | undefined;
  return options?.keepalive === true || options?.mode === "no-cors";
}

function markRequests(holder: object, name: "fetch" | "send"): void {
  wrap(holder, name, (native, self, args) => {
    if (actions === LOADING || (running && !fromAction(running)))
      return CAUSES["saccade:background"](native, self, args);
    if (name === "fetch" && unheeded(args)) return CAUSES["saccade:beacon"](native, self, args);
    const event = window.event;
    const input = event instanceof UIEvent || event?.type === "submit" || event?.type === "change";
    return running || input ? CAUSES["saccade:action"](native, self, args) : apply(native, self, args);
  });
}

function report(): Pending {
  const found: Pending = create(null);
  found.soon = false;
  for (const id in pending) {
    const timer = pending[id] as Timer;
    if (awaited(timer)) found.awaited = max(found.awaited ?? 0, timer.delay);
    if (!timer.repeats && timer.action !== 0 && timer.depth <= 3 && timer.delay <= SOON_MS) found.soon = true;
  }
  return found;
}

/** Whether a timer's callback is running that is part of a loop, and not one that is being waited for. */
function looping(): boolean {
  return running !== undefined && (running.repeats || running.depth > 0) && !awaited(running);
}

track("setTimeout", "clearTimeout", "timer", false);
track("setInterval", "clearInterval", "timer", true);
track("requestAnimationFrame", "cancelAnimationFrame", "frame", false);
track("requestIdleCallback", "cancelIdleCallback", "idle", false);
for (const method of ["json", "text", "blob", "arrayBuffer"]) trackReading(method);
markRequests(window, "fetch");
markRequests(XMLHttpRequest.prototype, "send");

const ANSWERS = { running: looping, pending: report, late: reportLate };

performance.addEventListener(QUESTION, (event) => {
  const question = (event as CustomEvent<Question>).detail;
  if (question === "begin") action = ++actions;
  else if (question === "resume") action = actions;
  else if (question === "end") action = 0;
  else if (question === "answered") answered[actions] = true;
  else if (question === "round") round++;
  else dispatch(new CustomEvent(ANSWER, { detail: stringify(ANSWERS[question]()) }));
});
