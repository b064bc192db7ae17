// Tracks which timers an action set off. A timer belongs to the action if it was set during it, and neither
// by an older timer nor as the next turn of an old loop.

import type { Late, Pending } from "../page-channel";
import { apply, create, matches, now, replaced, startOf, wrap } from "./wrap";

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
  /** Whether it was set after the action's input, and not by the focus that came before. */
  onInput: boolean;
  /** Whether it has run. Only one that repeats is still pending then. */
  ran?: true;
}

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

/** A callback that takes back a tick or a value needs no call for that. */
const RESETTING = /checked|\.value\b/;

const { queueMicrotask } = window;
const sourceOf = Function.prototype.toString;
const { finally: atLast } = Promise.prototype;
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
/** The last action whose input the page has had. */
let inputIn = 0;
let endedAt = -Infinity;
/** The actions whose write the page has acknowledged. Their timers only tidy up, unless they speak of writing. */
const answered: Record<number, true> = create(null);

function owner(callback: unknown, delay: number): number {
  if (running) return running.action;
  const habit = `${delay} ${startOf(apply(sourceOf, callback, []), 80)}`;
  const isHabit = now() - (idleHabits[habit] ?? -Infinity) < 2 * delay + 500;
  if (action && !isHabit) return action;
  if (!(habit in idleHabits) && ++habitCount % 200 === 0) idleHabits = create(null);
  idleHabits[habit] = now();
  return 0;
}

/** The browser does not say whether a page is waiting for a response's body, so reading one counts as a timer. */
function trackReading(method: string): void {
  wrap(Response.prototype, method, (native, self, args) => {
    const key = `body${++readings}`;
    pending[key] = {
      delay: 0,
      repeats: false,
      action: running ? running.action : action,
      depth: 0,
      round,
      onInput: false,
    };
    return apply(atLast, apply(native, self, args) as Promise<unknown>, [() => delete pending[key]]);
  });
}

function track(set: string, clear: string, family: string, repeats: boolean): void {
  wrap(window, set, (native, self, args) => {
    const callback = args[0];
    if (typeof callback !== "function") return apply(native, self, args);
    const delay = family === "timer" ? toNumber(args[1]) || 0 : 0;
    const depth = running ? running.depth + 1 : 0;
    const timer: Timer = {
      delay,
      repeats,
      action: owner(callback, delay),
      depth,
      round,
      onInput: running ? running.onInput : inputIn === action,
    };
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
          timer.ran = true;
          if (running === timer) running = undefined;
        });
      }
    };
    const id = apply(native, self, args) as number;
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
  const own = action !== 0 && timer.action === action && timer.delay <= longest && timer.depth <= patience.depth;
  // A dialog may watch the focus for as long as it is open.
  return own && !(timer.repeats && matches(/activeElement/, apply(sourceOf, timer.callback, [])));
}

function mayWrite({ callback, delay, action: own }: Timer): boolean {
  if (!callback || delay > LATE.delay) return false;
  const calls = replaced(apply(sourceOf, callback, []), TIDYING, "");
  return matches(MORE_THAN_TIDYING, calls) && (!answered[own] || matches(WRITING, calls));
}

/**
 * Whether a timer may be the action's debounce. Some of those set a second timer for the time that is left, and some
 * use an interval that they clear at its first turn.
 */
function debounces(timer: Timer): boolean {
  if (timer.action !== action || action <= LOADING || timer.depth > 1 || timer.ran) return false;
  if (!timer.callback || !timer.onInput) return false;
  return mayWrite(timer) || (timer.delay <= LATE.delay && matches(RESETTING, apply(sourceOf, timer.callback, [])));
}

/** Whether a timer follows from an action, and is no turn of a loop. */
function fromAction(timer: Timer): boolean {
  return timer.action > LOADING && !timer.repeats && timer.depth <= LATE.depth;
}

export function reportLate(): Late {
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

export function reportPending(): Pending {
  const found: Pending = create(null);
  found.soon = false;
  found.debounces = create(null);
  for (const id in pending) {
    const timer = pending[id] as Timer;
    if (awaited(timer)) found.awaited = max(found.awaited ?? 0, timer.delay);
    else if (debounces(timer)) found.debounces[timer.delay] = true;
    if (timer.repeats && timer.action === LOADING) found.polling = true;
    if (timer.repeats || timer.action === 0 || timer.depth > 3 || timer.delay > SOON_MS) continue;
    found.soon = true;
    if (timer.action === LOADING && mayWrite(timer)) found.starting = true;
  }
  return found;
}

/** Whether a timer's callback is running that is part of a loop, and not one that is being waited for. */
export function looping(): boolean {
  return running !== undefined && (running.repeats || running.depth > 0) && !awaited(running) && !debounces(running);
}

/** What has set off the code that is running: the page itself, a timer of an action, or something else. */
export function cause(): "background" | "action" | undefined {
  if (actions === LOADING || (running && !fromAction(running))) return "background";
  return running && "action";
}

/** The action under way, unless the code that is running is none of its doing; else 0. */
export function actionInHand(): number {
  return running && (running.action !== action || !fromAction(running)) && action !== LOADING ? 0 : action;
}

export const isLoading = (): boolean => action === LOADING;

/** Whether an action is under way, or ended within that many milliseconds. */
export function actedWithin(ms: number): boolean {
  return actions > LOADING && (action !== 0 || now() - endedAt < ms);
}

export const ORDERS = {
  begin() {
    action = ++actions;
  },
  resume() {
    action = actions;
  },
  end() {
    if (action > LOADING) endedAt = now();
    action = 0;
  },
  answered() {
    answered[actions] = true;
  },
  round() {
    round++;
  },
};

export function trackTimers(): void {
  const noteInput = () => {
    inputIn = action;
  };
  for (const type of ["keydown", "beforeinput", "input", "pointerdown"])
    addEventListener(type, noteInput, { capture: true });
  track("setTimeout", "clearTimeout", "timer", false);
  track("setInterval", "clearInterval", "timer", true);
  track("requestAnimationFrame", "cancelAnimationFrame", "frame", false);
  track("requestIdleCallback", "cancelIdleCallback", "idle", false);
  for (const method of ["json", "text", "blob", "arrayBuffer"]) trackReading(method);
}
