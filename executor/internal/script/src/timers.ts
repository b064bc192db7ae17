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

const pending: Record<string, Timer> = Object.create(null);
/** When each kind of timer was last set outside an action. A loop built on `await` shows only so. */
const idleHabits = new Map<string, number>();
let actions = LOADING;
let action = document.readyState === "complete" ? 0 : LOADING;
let running: Timer | undefined;

function owner(callback: unknown, delay: number): number {
  if (running) return running.action;
  const habit = `${delay} ${apply(sourceOf, callback, []).slice(0, 80)}`;
  const isHabit = now() - (idleHabits.get(habit) ?? -Infinity) < 2 * delay + 500;
  if (action && !isHabit) return action;
  if (idleHabits.size > 200) idleHabits.clear();
  idleHabits.set(habit, now());
  return 0;
}

function track(set: string, clear: string, family: string, repeats: boolean): void {
  const globals = window as unknown as Record<string, Schedule>;
  globals[set] = new NativeProxy(globals[set] as Schedule, {
    apply(native, self, args: unknown[]) {
      const callback = args[0];
      if (typeof callback !== "function") return apply(native, self, args);
      const delay = family === "timer" ? Number(args[1]) || 0 : 0;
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
    },
  });
  globals[clear] = new NativeProxy(globals[clear] as Schedule, {
    apply(native, self, args: unknown[]) {
      delete pending[family + String(args[0])];
      return apply(native, self, args);
    },
  });
}

function awaited(timer: Timer): boolean {
  const patience = action === LOADING ? PATIENCE.loading : PATIENCE.acting;
  const longest = timer.repeats ? patience.interval : patience.delay;
  return action !== 0 && timer.action === action && timer.delay <= longest && timer.depth <= patience.depth;
}

function report(): Pending {
  const found: Pending = Object.create(null);
  found.soon = false;
  for (const id in pending) {
    const timer = pending[id] as Timer;
    if (awaited(timer)) found.awaited = Math.max(found.awaited ?? 0, timer.delay);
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

performance.addEventListener(QUESTION, (event) => {
  const question = (event as CustomEvent<Question>).detail;
  if (question === "begin") action = ++actions;
  else if (question === "end") action = 0;
  else dispatch(new CustomEvent(ANSWER, { detail: stringify(question === "running" ? looping() : report()) }));
});
