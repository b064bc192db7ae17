// Committing an edit. Many pages act on a text, or rewrite it, only when its field is left.
//
// The field gets the focus back, for a key that may follow, but the page is not told: to the page it has been left
// once. The page learns of the focus when the field is worked again.

import { activity, nextTask, pendingTimers, revision } from "../dom/activity";
import { mention } from "../dom/hit";
import { focusedElement } from "../dom/tree";
import { fieldText } from "../read/field-text";
import { type Entry, latestEntry } from "./entry";
import { isAnotherNumber } from "./formats";
import { living } from "./succession";

/** The field that has the focus without the page's knowing. */
let parked: HTMLElement | undefined;
let left: HTMLElement | undefined;
let hushed = false;
/** The entry that a press or a key is committing, before anybody has read it back. */
let unread: Entry | undefined;

function unheard(move: () => void): void {
  hushed = true;
  move();
  hushed = false;
}

/** The entry's field, or the one of its kin, that has the focus. */
function holderOf({ field, spread }: Entry): HTMLElement | undefined {
  const focus = focusedElement();
  return focus instanceof HTMLElement && (focus === living(field) || spread?.kin.includes(focus)) ? focus : undefined;
}

/** Leaves an entry's field, and reports whether the page stirred at that. */
export async function leave(entry: Entry): Promise<boolean> {
  left = holderOf(entry);
  if (!left) return false;
  revision();
  const { news } = activity;
  left.blur();
  [entry.left, unread] = [true, undefined];
  await nextTask().then(nextTask);
  const { awaited, reply, debounces } = pendingTimers();
  return activity.news !== news || awaited !== undefined || reply !== undefined || Object.keys(debounces).length > 0;
}

/** Gives the focus back to the field that was left, unless the page has given it to something else. */
export function comeBack(): void {
  const field = left && (living(left) as HTMLElement);
  left = undefined;
  if (!field || (focusedElement() ?? document.body) !== document.body) return;
  unheard(() => field.focus({ preventScroll: true }));
  parked = focusedElement() === field ? field : undefined;
}

/** Tells the page of the focus in a field that is about to be worked, if it does not know. */
export function wake(field: Element): void {
  if (field !== parked) return;
  const woken = parked;
  unheard(() => woken.blur());
  parked = undefined;
  woken.focus({ preventScroll: true });
}

/** Commits the edit that was left open, as a press anywhere else would. A disabled control may be waiting for that. */
export function commitOpenEdit(): void {
  const entry = latestEntry();
  if (entry && !entry.left) holderOf(entry)?.blur();
}

/** Why a gesture must not go on, if it has committed an edit and the page has made another number of that. */
export function rewriting(): { reason: string; detail: string } | undefined {
  const field = unread && living(unread.field);
  if (unread && field && isAnotherNumber(fieldText(field), unread.text))
    return { reason: "invalid_value", detail: `the page has made another number of the text in ${mention(field)}` };
  unread = undefined;
  return undefined;
}

export function forgetRewriting(): void {
  unread = undefined;
}

/** Called before the page's scripts run, so that these listeners come first. */
export function watchCommits(): void {
  const on = (types: string[], listener: (event: Event, target: unknown) => void) => {
    for (const type of types)
      addEventListener(type, (event) => listener(event, event.composedPath()[0]), { capture: true });
  };
  on(["focus", "focusin", "blur", "focusout"], (event, target) => {
    if (hushed || (target === parked && /blur|out/.test(event.type))) event.stopImmediatePropagation();
    if (event.type === "focusout" && target === parked && focusedElement() !== parked) parked = undefined;
  });
  on(["keydown", "pointerdown", "beforeinput"], (event, target) => {
    if (parked && target === parked && !/^(Tab|Shift)$/.test((event as KeyboardEvent).key)) wake(parked);
  });
  on(["change", "blur"], ({ isTrusted }, target) => {
    const entry = latestEntry();
    if (!isTrusted || !entry || entry.left || entry.spread || target !== living(entry.field)) return;
    entry.left = true;
    if (!isAnotherNumber(fieldText(target as Element), entry.text)) unread = entry;
  });
}
