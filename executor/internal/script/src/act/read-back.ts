// Reading a control back, and judging whether it took the text that it was given.

import { activity } from "../dom/activity";
import { visible } from "../dom/layout";
import { nameOf, spokenText } from "../dom/name";
import { explicitRole, isPassword, tickOf } from "../dom/role";
import { parentOf } from "../dom/tree";
import { editorAround, fieldText } from "../read/field-text";
import { type Entry, entryOf, isCode } from "./entry";
import { essence, reformats, restates } from "./formats";
import { current, spreadHolds, spreadText } from "./parts";
import { codeBoxes, living } from "./succession";

export { essence };

export interface Reading {
  /** Absent for a password. */
  value?: string;
  checked?: boolean;
  /** Whether the field holds the text that was asked about, give or take the page's formatting. */
  holds: boolean;
  /** Whether it holds just what it held when it was given the focus, and whether that is still a part of it. */
  unchanged?: boolean;
  keepsOld?: boolean;
  /** Set if it held all of the text, and the page has emptied or removed it since. */
  taken?: Taken;
}

interface Taken {
  code: boolean;
  /** Whether the page has changed since, and whether it now shows the text or has moved on from the field. */
  stirred: boolean;
  evident: boolean;
}

/** Kept here, so that a password is compared without leaving the page. */
const earlier = new WeakMap<Element, string>();

export function remember(field: Element): void {
  earlier.set(field, fieldText(field));
}

/** Whether the page shows some text close to a control. */
export function showsNear(control: Element, text: string): boolean {
  for (let box = parentOf(control), up = 0; box instanceof HTMLElement && up < 3; box = parentOf(box), up++) {
    // biome-ignore lint/performance/useDomNodeTextContent: only what is drawn counts
    if (essence(box.innerText).includes(essence(text))) return true;
  }
  return false;
}

/** A field for tags hands on what ends in a separator, and keeps only the rest. */
function handedOn(field: Element, value: string, text: string): boolean {
  const parts = text.split(/[,;\s]+/);
  return parts.length > 1 && parts.pop() === value.trim() && parts.every((part) => showsNear(field, part));
}

function holds(field: Element, value: string, text: string): boolean {
  if (value === text || isPassword(field)) return value === text;
  if (field instanceof HTMLInputElement) {
    if (/^(date|time|datetime-local|month|week)$/.test(field.type))
      return value === Object.assign(field.cloneNode(), { value: text }).value && value !== "";
    // An inline suggestion follows the text, and is selected.
    const { selectionStart: start, selectionEnd: end } = field;
    const suggested = start !== null && start > 0 && start < value.length && end === value.length;
    return (
      reformats(value, text) || (suggested && reformats(value.slice(0, start), text)) || handedOn(field, value, text)
    );
  }
  if (field instanceof HTMLTextAreaElement && !editorAround(field)) return reformats(value, text);
  const [has, wanted] = [essence(value), essence(text)];
  if (field.hasAttribute("aria-valuenow") || explicitRole(field) === "slider")
    return value !== "" && Number(value) === Number(text);
  // A code editor draws only the lines in view.
  return has === wanted || (has !== "" && drawsInPart(field) && wanted.includes(has));
}

function drawsInPart(field: Element): boolean {
  const editor = editorAround(field);
  const boxes = editor ? [editor, ...editor.querySelectorAll("*")] : [field, parentOf(field) ?? field];
  const tall = !editor && field.clientHeight > innerHeight;
  return tall || boxes.some((box) => box.clientHeight > 40 && box.scrollHeight > box.clientHeight * 1.2);
}

function takenFrom(entry: Entry, value: string): Taken | undefined {
  const now = entry.spread ? current(entry.spread, entry.field) : living(entry.field);
  const gone = !visible(now) || (!entry.spread && now !== entry.field && nameOf(now) !== entry.name);
  if (entry.wholeAt === undefined || (essence(value) !== "" && !gone)) return undefined;
  const code = isCode(entry);
  const lists = (each: Element) => visible(each) && spokenText(each).includes(entry.text);
  const listed = entry.left === true && [...activity.stirred.keys()].some(lists);
  return { code, stirred: activity.news !== entry.wholeAt, evident: listed || (code && gone) };
}

/** `appended` says that the text was added to what the field held. */
export function readBack(original: Element, text: string, appended: boolean): Reading {
  const field = living(original);
  const tick = tickOf(field);
  if (tick !== undefined) return { checked: typeof tick === "boolean" ? tick : undefined, holds: true };
  const boxes = text.length > 1 && fieldText(field).length <= 1 ? codeBoxes(field) : [];
  const entry = appended ? undefined : entryOf(original, text);
  const typed = boxes.length > 1 ? boxes.map((box) => box.value).join("") : fieldText(field);
  const value = entry?.spread ? spreadText(entry.spread) : typed;
  const old = earlier.get(original) ?? "";
  const unchanged = value === old;
  const added = () =>
    holds(field, value, old + text) ||
    (!unchanged && (essence(value).includes(essence(old + text)) || /^[•●*\s]+$/.test(value))) ||
    (!unchanged && !(field instanceof HTMLInputElement) && essence(value).includes(essence(text))) ||
    (!unchanged && essence(value) === essence(text));
  const filled = () =>
    entry?.spread
      ? spreadHolds(entry.spread)
      : holds(field, value, text) || (!!entry?.left && !isPassword(field) && restates(value, text));
  const has = appended ? added() : filled();
  const taken = entry && !has ? takenFrom(entry, value) : undefined;
  return {
    // What has come in the place of a field that has gone is another field's.
    value: taken ? "" : isPassword(field) || isPassword(original) ? undefined : value,
    holds: has,
    taken,
    unchanged,
    keepsOld: unchanged || (old !== "" && value.includes(old)),
  };
}
