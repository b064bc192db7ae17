// Whether one event of a gesture is going where it is meant to.

import { mention, reaches } from "../dom/hit";
import { compare, type Identity, identify } from "../dom/identity";
import type { Point } from "../dom/layout";
import { disabled, takesText } from "../dom/role";
import { closest, elementAt, focusedElement, isElement, shadowOf, within } from "../dom/tree";
import { rewriting } from "./commit";
import { dropMiss } from "./drop";
import { spotMiss } from "./spot";
import { carriesOn } from "./succession";

/** The event that makes a click whole, by its button. */
const LAST_EVENT = { left: "click", right: "contextmenu", middle: "auxclick" };

export interface Plan {
  /** `click` is a whole click; `grab` only its press; `drop` the end of a drag; `none` lets nothing in. */
  kind: "click" | "grab" | "drop" | "keys" | "none";
  /** For keys: how many keys will go down. */
  keys?: number;
  /** For keys: whether text will be inserted after them. */
  inserts?: boolean;
  /** For a click: the point that it is for, in fractions of the target's box. */
  position?: Point | null;
  /** For a click: its button, and whether it is a double or a long one. */
  button?: keyof typeof LAST_EVENT;
  double?: boolean;
  held?: boolean;
  /** Input made after this long is let through, whatever became of the executor. */
  ms: number;
}

export interface Verdict {
  /** Whether the target received a press or a key. */
  pressed: boolean;
  /** Whether it received the button's release too. No click follows if that removes it. */
  released?: boolean;
  /** Whether it received the whole gesture. */
  complete: boolean;
  /** Why input was cancelled, if any was, and the Refusal that this amounts to. */
  miss?: { reason: string; detail: string };
}

export interface Gesture extends Plan {
  identity?: Identity;
  /** Where keys may go: the target, or the next box of a code that is typed a character to a box. */
  focus?: Element;
  until: number;
  verdict: Verdict;
}

/** An event's real target. From the window, a closed shadow root hides it behind its host. */
export function targetOf(event: MouseEvent): Element | null {
  const seen = event.composedPath()[0];
  if (!(seen instanceof Node) || !isElement(seen)) return null;
  const inner = shadowOf(seen) && elementAt(event.clientX, event.clientY);
  return inner && within(inner, seen) ? inner : seen;
}

function changed(identity: Identity): Verdict["miss"] {
  const comparison = compare(identity, { additions: true });
  return comparison.same ? undefined : { reason: "stale", detail: comparison.why };
}

/** Why a pointer's event is not on its element, if it is not. */
function astray(event: MouseEvent, { verdict, position }: Gesture, element: Element): string | undefined {
  const hit = targetOf(event);
  // An ancestor that has captured the pointer is sent the release, though the pointer is on the target.
  if (verdict.pressed && hit && within(element, hit) && reaches(elementAt(event.clientX, event.clientY), element))
    return undefined;
  if (position) return spotMiss(element, position, hit, verdict.pressed ? undefined : event);
  return reaches(hit, element) ? undefined : `${mention(hit)} was under the pointer`;
}

/** The first half of a double click may have a list drawn anew. This is the same entry of the new one. */
function redrawn(old: Identity, hit: Element | null): Identity | undefined {
  if (old.element.isConnected) return undefined;
  const twin = closest(
    hit,
    (each) => each.localName === old.element.localName && each.textContent === old.element.textContent,
  );
  const now = twin && identify(twin);
  return now?.name === old.name && (!old.row || String(now.rowText) === String(old.rowText)) ? now : undefined;
}

export function judgePointer(event: MouseEvent, current: Gesture, known: Identity): void {
  const { kind, verdict, button = "left", double, held } = current;
  // What a long press sets off may rename or cover its element, and is its effect.
  if (held && verdict.pressed && /up$/.test(event.type)) {
    verdict.complete = true;
    return;
  }
  const identity = (double && verdict.released && redrawn(known, targetOf(event))) || known;
  current.identity = identity;
  const detail = astray(event, current, identity.element);
  verdict.miss = detail ? { reason: "covered", detail } : changed(identity);
  if (kind === "click") verdict.miss ??= rewriting();
  if (!verdict.miss && !verdict.pressed && disabled(identity.element))
    verdict.miss = { reason: "disabled", detail: "it is disabled" };
  if (verdict.miss) return;
  verdict.pressed = true;
  if (event.type === "mouseup") verdict.released = true;
  verdict.complete = kind === "grab" || (!held && event.type === LAST_EVENT[button] && (!double || event.detail > 1));
}

/**
 * Whether an event that follows a whole click has to be kept from the page. A menu that a right or a long press has
 * opened under the pointer would take the release for a choice.
 */
export function straysAfter(event: MouseEvent, current: Gesture): boolean {
  const { identity, button, held } = current;
  if (!identity || (button !== "right" && !held)) return false;
  return astray(event, current, identity.element) !== undefined || (/click$/.test(event.type) && !!changed(identity));
}

export function judgeKey(event: Event, current: Gesture, identity: Identity): void {
  const { verdict } = current;
  const inserting = current.keys === 0 && event.type === "beforeinput";
  const focus = focusedElement() ?? document.documentElement;
  const expected = current.focus ?? identity.element;
  if (verdict.pressed && (event.type === "keypress" || event.type === "beforeinput")) {
    // A key's listener may move the focus before its character arrives.
    if (takesText(expected) && focus !== expected && !carriesOn(expected, focus)) {
      verdict.miss = { reason: "focus_lost", detail: `the focus moved to ${mention(focus)}` };
      verdict.complete = false;
    }
  }
  if (verdict.miss || verdict.complete || (event.type !== "keydown" && !inserting)) return;
  if (verdict.pressed && carriesOn(expected, focus)) current.focus = focus;
  else if (focus !== expected) verdict.miss = { reason: "focus_lost", detail: `the focus moved to ${mention(focus)}` };
  else if (!verdict.pressed && focus !== document.body) verdict.miss = changed(identity);
  if (verdict.miss) return;
  verdict.pressed = true;
  current.keys = Math.max(0, (current.keys ?? 0) - 1);
  verdict.complete = inserting || (current.keys === 0 && !current.inserts);
}

export function judgeDrop(event: MouseEvent, { verdict }: Gesture, identity: Identity): void {
  verdict.miss = dropMiss(identity, event);
  verdict.pressed = verdict.complete = !verdict.miss;
}
