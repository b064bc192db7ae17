// Watches the document change, and tells what an action set off from what was going on anyway.

import { ANSWER, type Late, type Pending, QUESTION, type Question } from "../page-channel";
import { markPassword } from "./role";
import { closest, isElement } from "./tree";

interface History {
  /** When the element last changed, for any reason. */
  changed: number;
  /** When it last changed, and the time before that, while no action was under way. */
  idle: [number, number];
  /** When a timer loop last changed it. */
  looped: number;
}

export type Stir = "added" | "worded" | "restyled";

const SHOWING = /^(class|style|hidden|open|readonly|disabled|contenteditable|data-state)$/;
const RESTLESS_MS = 3000;
const LOOP_MS = 10_000;

const histories = new WeakMap<Element, History>();
const observer = new MutationObserver(note);
const watched = new WeakSet<Node>();
const listeners = new Set<() => void>();

export const activity = {
  /** Whether an action is under way. Loading counts as one. */
  acting: document.readyState !== "complete",
  /** Counts every batch of changes. */
  revision: 0,
  /** Counts the batches that were more than ticking. */
  news: 0,
  /** When the last of those came. */
  newsAt: -Infinity,
  /** When something last scrolled. */
  scrolledAt: -Infinity,
  /** When a script that runs at each frame or tick last restyled something, which may push others about. */
  restyledAt: -Infinity,
  /** The elements that the action has added, given other words, or given an attribute that may show them. */
  stirred: new Map<Element, Stir>(),
};

export function ask(question: Question): string | undefined {
  let answer: string | undefined;
  const hear = (event: Event) => {
    answer = (event as CustomEvent<string>).detail;
  };
  performance.addEventListener(ANSWER, hear);
  performance.dispatchEvent(new CustomEvent(QUESTION, { detail: question }));
  performance.removeEventListener(ANSWER, hear);
  return answer;
}

export function pendingTimers(): Pending {
  return JSON.parse(ask("pending") ?? '{"soon":false,"debounces":{}}');
}

export function lateTimers(): Late {
  return JSON.parse(ask("late") ?? "{}");
}

function isRestless(history: History | undefined, now: number): boolean {
  return history !== undefined && (now - history.idle[1] < RESTLESS_MS || now - history.looped < LOOP_MS);
}

function noteStir(element: Element, attribute: string | null, added: NodeList): void {
  const { stirred } = activity;
  if (attribute !== null) {
    if (SHOWING.test(attribute) && !stirred.has(element)) stirred.set(element, "restyled");
    return;
  }
  let worded = added.length === 0;
  for (const node of added) {
    if (isElement(node)) stirred.set(node, "added");
    else worded = true;
  }
  if (worded && stirred.get(element) !== "added") stirred.set(element, "worded");
}

function note(records: MutationRecord[]): void {
  if (records.length === 0) return;
  const now = performance.now();
  const looping = ask("running") === "true";
  let news = false;
  for (const { target, attributeName, oldValue, addedNodes } of records) {
    const element = isElement(target) ? target : (target.parentElement ?? (target as ShadowRoot).host);
    if (!element) continue;
    if (attributeName === "type" && oldValue === "password") markPassword(element);
    if (attributeName && (target as Element).getAttribute(attributeName) === oldValue) continue;
    if (looping && attributeName === "style") activity.restyledAt = now;
    if (activity.acting && !looping) noteStir(element, attributeName, addedNodes);
    const history = histories.get(element) ?? { changed: -Infinity, idle: [-Infinity, -Infinity], looped: -Infinity };
    if (history.changed === now) continue;
    histories.set(element, history);
    // A loop's first change to an element may be what a run waits for, but it is never an action's effect.
    news ||= !isRestless(history, now) && !(looping && activity.acting);
    history.changed = now;
    if (looping) history.looped = now;
    else if (!activity.acting) history.idle = [now, history.idle[0]];
  }
  activity.revision++;
  if (news) {
    activity.news++;
    activity.newsAt = now;
  }
  for (const listener of [...listeners]) listener();
}

export function watch(root: Document | ShadowRoot): void {
  if (watched.has(root)) return;
  watched.add(root);
  observer.observe(root, {
    subtree: true,
    childList: true,
    characterData: true,
    attributes: true,
    attributeOldValue: true,
  });
}

export function watchDocument(): void {
  // Watching the parser at work would slow every page load.
  if (document.readyState !== "loading") watch(document);
  else document.addEventListener("readystatechange", () => watch(document), { once: true });
}

export function startWatching(): void {
  watchDocument();
  const scrolled = () => {
    activity.scrolledAt = performance.now();
  };
  addEventListener("scroll", scrolled, { capture: true, passive: true });
}

export function revision(): number {
  note(observer.takeRecords());
  return activity.revision;
}

/** Makes a change of our own, which is nobody's news. */
export function unnoticed(change: () => void): void {
  note(observer.takeRecords());
  change();
  observer.takeRecords();
}

export function setActing(acting: boolean, resumes = false): void {
  note(observer.takeRecords());
  activity.acting = acting;
  if (acting) activity.stirred = new Map();
  ask(resumes ? "resume" : acting ? "begin" : "end");
}

/** Whether the element's own text or attributes keep changing by themselves. */
export function restless(element: Element): boolean {
  return isRestless(histories.get(element), performance.now());
}

/** Whether a timer loop has lately changed the element. */
export function ticksItself(element: Element | null): boolean {
  return performance.now() - ((element && histories.get(element)?.looped) ?? -Infinity) < LOOP_MS;
}

/** Whether a timer loop drives the element or its parent, which may be replacing it at each tick. */
export function driven(element: Element): boolean {
  return ticksItself(element) || ticksItself(element.parentElement);
}

/** Whether the element, or with `ancestors` one around it, has changed since that time. */
export function changedSince(element: Element, time: number, ancestors: boolean): boolean {
  const changed = (each: Element) => (histories.get(each)?.changed ?? -Infinity) > time;
  return ancestors ? closest(element, changed) !== undefined : changed(element);
}

export function onChange(listener: () => void): void {
  listeners.add(listener);
}

/** Resolves at the next change, or after the time. */
export function nextChange(ms: number): Promise<void> {
  return new Promise((resolve) => {
    const finish = () => {
      listeners.delete(finish);
      clearTimeout(timer);
      resolve();
    };
    const timer = setTimeout(finish, ms);
    listeners.add(finish);
  });
}

export function nextTask(): Promise<void> {
  return new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => {
      port1.close();
      resolve();
    };
    port2.postMessage(null);
  });
}

/**
 * Resolves after the next frame and the tasks that it queues, such as an IntersectionObserver's. A frame that is
 * out of sight draws none, hence the patience.
 */
export function nextFrame(patience = 100): Promise<void> {
  return new Promise((resolve) => {
    const timer = setTimeout(resolve, patience);
    requestAnimationFrame(() => {
      clearTimeout(timer);
      void nextTask().then(nextTask).then(resolve);
    });
  });
}
