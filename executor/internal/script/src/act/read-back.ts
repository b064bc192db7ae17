// Reading a control back, and judging whether it took the text that it was given.

import { explicitRole, isPassword, tickOf } from "../dom/role";
import { parentOf } from "../dom/tree";
import { editorAround, fieldText } from "../read/field-text";
import { codeBoxes, living } from "./succession";

export interface Reading {
  /** Absent for a password. */
  value?: string;
  checked?: boolean;
  /** Whether the field holds the text that was asked about, give or take the page's formatting. */
  holds: boolean;
  /** Whether it holds just what it held when it was given the focus, and whether that is still a part of it. */
  unchanged?: boolean;
  keepsOld?: boolean;
}

/** Kept here, so that a password is compared without leaving the page. */
const earlier = new WeakMap<Element, string>();

export function remember(field: Element): void {
  earlier.set(field, fieldText(field));
}

export function essence(text: string): string {
  return text
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[\s\p{P}\p{Sm}\p{Sc}\u200B]/gu, "");
}

/** What a text may mean as a number, with a point or a comma before its decimals. */
function numbers(text: string): number[] {
  const bare = text.replace(/[\s'’\p{Sc}%]/gu, "").replace(/(?<=\d)\p{L}{1,3}$|^\p{L}{1,3}(?=-?\d)/u, "");
  const readings = [
    /^[-+]?(\d{1,3}(,\d{2,3})*,\d{3}|\d*)(\.\d+)?$/.test(bare) ? bare.replaceAll(",", "") : "",
    /^[-+]?((\d{1,3}(\.\d{3})+|\d+),\d+|\d{1,3}(\.\d{3})+)$/.test(bare)
      ? bare.replaceAll(".", "").replace(",", ".")
      : "",
  ];
  // Longer runs of digits are codes, and too long for a number to tell apart.
  return readings.filter((each) => /\d/.test(each) && each.length <= 15).map(Number);
}

/** Whether a value is the text as a mask or a formatter would show it. */
function reformats(value: string, text: string): boolean {
  const [has, wanted] = [essence(value), essence(text)];
  if (wanted === "")
    return text.trim() === "" && (has === "" || /^0+$/.test(has) || /^\+\d{1,3}[\s(_)-]*$/.test(value));
  const amount = /\p{L}/u.test(text) ? undefined : numbers(text)[0];
  if (amount !== undefined && numbers(value).includes(amount)) return true;
  // A lost sign or decimal point makes another number.
  if (/^-\d|^\d+\.\d+$/.test(text) && numbers(value).length > 0) return false;
  if (/^\d+$/.test(wanted)) {
    const groups = (each: string) => each.match(/\d+/g)?.map((group) => group.replace(/^0+/, ""));
    const padded = /^\d+$/.test(has) && String(groups(value)) === String(groups(text));
    const countryCode = wanted.length >= 7 && has.endsWith(wanted) && has.length <= wanted.length + 3;
    return has === wanted || padded || countryCode;
  }
  // Separators may come and go, but a symbol such as @ is part of what was said.
  const symbols = text.normalize("NFKC").match(/[@#%&*+=<>!?\p{Sc}]/gu) ?? [];
  return has === wanted && symbols.every((symbol) => value.normalize("NFKC").includes(symbol));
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

/** `appended` says that the text was added to what the field held. */
export function readBack(original: Element, text: string, appended: boolean): Reading {
  const field = living(original);
  const tick = tickOf(field);
  if (tick !== undefined) return { checked: typeof tick === "boolean" ? tick : undefined, holds: true };
  const boxes = text.length > 1 && fieldText(field).length <= 1 ? codeBoxes(field) : [];
  const value = boxes.length > 1 ? boxes.map((box) => box.value).join("") : fieldText(field);
  const old = earlier.get(original) ?? "";
  const unchanged = value === old;
  const added = () =>
    holds(field, value, old + text) ||
    (!unchanged && (essence(value).includes(essence(old + text)) || /^[•●*\s]+$/.test(value))) ||
    (!unchanged && !(field instanceof HTMLInputElement) && essence(value).includes(essence(text))) ||
    (!unchanged && essence(value) === essence(text));
  return {
    value: isPassword(field) || isPassword(original) ? undefined : value,
    holds: appended ? added() : holds(field, value, text),
    unchanged,
    keepsOld: unchanged || (old !== "" && value.includes(old)),
  };
}
