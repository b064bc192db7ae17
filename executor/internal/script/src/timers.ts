// Runs in the page's world before its scripts, and tracks which timers an action set off. A timer belongs
// to the action if it was set during it, and neither by an older timer nor as the next turn of an old loop.
// The page may replace any built-in later, so this keeps its own references and uses few.

import { ANSWER, type Pending, QUESTION, type Question } from "./timer-channel";

interface Timer {
  delay: number;
  repeats: boolean;
  /** The action that it belongs to; 0 for none. */
  action: number;
  /** How many timers led to this one. */
  depth: number;
}

type Schedule = (callback: unknown, ...rest: unknown[]) => number;

// Loading counts as the first action. It gets less patience: most pages start loops and beacons then.
const LOADING = 1;
const PATIENCE = {
  loading: { delay: 250, interval: -1, depth: 3 },
  acting: { delay: 1000, interval: 250, depth: 40 },
};
const SOON_MS = 5000;

const { apply } = Reflect;
const { stringify } = JSON;
const { CustomEvent, Proxy: NativeProxy, performance, queueMicrotask } = window;
const now = performance.now.bind(performance);
const dispatch = performance.dispatchEvent.bind(performance);
const sourceOf = Function.prototype.toString;
const { slice } = String.prototype;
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
    pending[key] = { delay: 0, repeats: false, action: running ? running.action : action, depth: 0 };
    return apply(atLast, apply(native, self, args), [() => delete pending[key]]);
  });
}

function track(set: string, clear: string, family: string, repeats: boolean): void {
  wrap(window, set, (native, self, args) => {
    const callback = args[0];
    if (typeof callback !== "function") return apply(native, self, args);
    const delay = family === "timer" ? toNumber(args[1]) || 0 : 0;
    const timer: Timer = { delay, repeats, action: owner(callback, delay), depth: running ? running.depth + 1 : 0 };
    args[0] = function (this: unknown, ...given: unknown[]) {
      if (!repeats) delete pending[family + id];
      running = timer;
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

performance.addEventListener(QUESTION, (event) => {
  const question = (event as CustomEvent<Question>).detail;
  if (question === "begin") action = ++actions;
  else if (question === "resume") action = actions;
  else if (question === "end") action = 0;
  else dispatch(new CustomEvent(ANSWER, { detail: stringify(question === "running" ? looping() : report()) }));
});
