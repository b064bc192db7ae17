// The last guard, at event time. Between the hit test and the input the page may change, so each trusted
// event is tested again as it arrives, before any listener of the page sees it, and cancelled on a miss.
// Frames that are not the target's cancel everything for that moment.

import { reaches } from "../dom/hit";
import type { Identity } from "../dom/identity";
import type { Point } from "../dom/layout";
import { forget } from "../dom/memo";
import { takesText } from "../dom/role";
import { focusedElement, isElement, parentOf } from "../dom/tree";
import { fieldText } from "../read/field-text";
import { rewriting } from "./commit";
import {
  type Gesture,
  judgeDrop,
  judgeKey,
  judgePointer,
  type Plan,
  straysAfter,
  targetOf,
  type Verdict,
} from "./judge";

const POINTER = ["pointerdown", "mousedown", "pointerup", "mouseup", "click", "auxclick", "dblclick", "contextmenu"];
const KEYS = ["keydown", "keypress", "beforeinput", "textInput", "keyup"];

let gesture: Gesture | undefined;
let waiters: { whole: boolean; resolve: (verdict: Verdict) => void }[] = [];
let pointerAt: Element | null = null;
/** The last target and its ancestors, kept because a press may remove it from the page. */
let lineage: Node[] = [];
/** The field that had the focus before the last gesture, and its text then. */
let typedIn: { field: Element; text: string } | undefined;
let draggedTo: Point | undefined;
/** A frame that the page makes in the middle of a gesture has not been told to cancel it. */
const newFrames = new MutationObserver((records) => {
  const added = records.flatMap((record) => [...record.addedNodes]).filter(isElement);
  for (const frame of added.flatMap((each) => [each, ...each.querySelectorAll("iframe")])) {
    const view = frame instanceof HTMLIFrameElement ? frame.contentDocument?.defaultView : undefined;
    for (const type of POINTER) view?.addEventListener(type, interceptInFrame, { capture: true, signal: armed.signal });
  }
});
let armed = new AbortController();

function tell(over: boolean): void {
  const verdict = gesture?.verdict ?? { pressed: false, complete: false };
  const due = (whole: boolean) => over || verdict.complete || verdict.miss !== undefined || (!whole && verdict.pressed);
  for (const waiter of waiters) if (due(waiter.whole)) waiter.resolve({ ...verdict });
  waiters = waiters.filter((waiter) => !due(waiter.whole));
}

function interceptInFrame(event: Event): void {
  if (!gesture || gesture.kind === "keys" || gesture.verdict.complete || !event.isTrusted) return;
  if (performance.now() > gesture.until) return;
  gesture.verdict.miss ??= { reason: "covered", detail: "another frame was in the way" };
  event.preventDefault();
  event.stopImmediatePropagation();
  tell(false);
}

function intercept(event: Event): void {
  const current = gesture;
  if (!current || !event.isTrusted || event.timeStamp > current.until) return;
  const { kind, identity, verdict } = current;
  const key = KEYS.includes(event.type);
  if (kind === "keys" ? !key : kind === "drop" ? event.type !== "drop" : kind !== "none" && key) return;
  forget();
  if (!identity) verdict.miss ??= { reason: key ? "focus_lost" : "covered", detail: "another frame was in the way" };
  else if (!verdict.miss && kind === "keys") judgeKey(event, current, identity);
  else if (!verdict.miss && !verdict.complete)
    (kind === "drop" ? judgeDrop : judgePointer)(event as MouseEvent, current, identity);
  if (verdict.miss || (verdict.complete && kind === "click" && straysAfter(event as MouseEvent, current))) {
    event.preventDefault();
    event.stopImmediatePropagation();
  }
  tell(false);
}

/** Enter commits its field, and then clicks the form's button and sends the form. */
function interceptSending(event: Event): void {
  if (gesture?.kind !== "keys") return;
  const miss = rewriting();
  if (!miss) return;
  Object.assign(gesture.verdict, { miss, complete: false });
  event.preventDefault();
  event.stopImmediatePropagation();
}

function notePointer(event: MouseEvent): void {
  if (!event.isTrusted) return;
  pointerAt = targetOf(event);
  draggedTo = { x: event.clientX, y: event.clientY };
}

/** Called before the page's scripts run, so that these listeners come first. Calling it again is harmless. */
export function listen(): void {
  for (const type of [...POINTER, ...KEYS, "drop"]) addEventListener(type, intercept, { capture: true });
  for (const type of ["click", "submit"]) addEventListener(type, interceptSending, { capture: true });
  addEventListener("pointermove", notePointer, { capture: true, passive: true });
  addEventListener("dragenter", notePointer, { capture: true, passive: true });
  addEventListener("dragover", notePointer, { capture: true, passive: true });
}

export function arm(plan: Plan, identity: Identity | undefined): void {
  listen(); // document.open() removes listeners
  gesture = { ...plan, identity, until: performance.now() + plan.ms, verdict: { pressed: false, complete: false } };
  lineage = [];
  for (let each: Element | null = identity?.element ?? null; each; each = parentOf(each)) lineage.push(each);
  lineage.push(document);
  const field = focusedElement();
  typedIn = field && takesText(field) ? { field, text: fieldText(field) } : undefined;
  draggedTo = undefined;
  armed = new AbortController();
  newFrames.observe(document, { subtree: true, childList: true });
}

/**
 * Resolves when the target has been pressed or, with `whole`, has had the whole gesture; or on a miss.
 * The answer leaves before the page's own listener runs, so a dialog or a navigation cannot lose it.
 */
export function verdictWhen(whole: boolean): Promise<Verdict> {
  return new Promise((resolve) => waiters.push({ whole, resolve }));
}

export function disarm(): Verdict {
  const verdict = gesture?.verdict ?? { pressed: false, complete: false };
  tell(true);
  gesture = undefined;
  newFrames.disconnect();
  armed.abort();
  return verdict;
}

/** Whether the pointer's last move in this frame was onto the element. Asking clears the answer. */
export function pointerReached(element: Element): boolean {
  const reached = pointerAt !== null && (reaches(pointerAt, element) || element.matches(":hover"));
  pointerAt = null;
  return reached;
}

/** Where this frame last saw the pointer since the last press. */
export function lastPoint(): Point | undefined {
  return draggedTo;
}

/** Whether the last gesture put text in the field that had the focus, as picking a suggestion does. */
export function filledField(): boolean {
  const text = typedIn && fieldText(typedIn.field);
  const picked = lineage[0]?.textContent?.trim();
  return !!text && text !== typedIn?.text && !!picked && (picked.includes(text) || text.includes(picked));
}

export function pressedAncestor(level: number): Node | null {
  return lineage[level] ?? null;
}
