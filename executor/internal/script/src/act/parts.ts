// A text that is spread over several fields: a code over its boxes, or a date over its segments.

import { nextChange, nextFrame, pendingTimers } from "../dom/activity";
import { fold } from "../dom/strings";
import { closest, focusedElement, parentOf, within } from "../dom/tree";
import { keysFor, segmentHolds, segmentsBeside, segmentsIn, shareOut } from "./segments";
import { codeBoxes } from "./succession";

/** How long a page may take to pass the focus on. */
const PASSING_MS = 600;

/** One field, and what it is to hold next. */
export interface Part {
  field: Element;
  text: string;
}

export interface Spread {
  isCode: boolean;
  /** What each field holds in the end. */
  parts: Part[];
  /** The way there. */
  steps: Part[];
  /** The fields among which the page passes the focus. */
  kin: Element[];
  /** What holds the boxes of a code, the nearest first. */
  around: Element[];
}

const erasing = ({ field }: Part): Part => ({ field, text: "" });

/** How a text is spread over a field and those beside it; undefined if it goes into that one alone. */
export function spreadOf(field: Element, text: string): Spread | undefined {
  const kin = [...segmentsBeside(field), ...segmentsIn(field)];
  if (kin.length > 0) {
    const parts = shareOut(field, text).map(([field, text]) => ({ field, text }));
    // Some lose a digit at a time.
    const steps = parts.flatMap((part) => (part.text === "" ? Array<Part>(4).fill(part) : part));
    return { isCode: false, parts, steps, kin, around: [] };
  }
  const boxes = codeBoxes(field);
  const code = text.length === boxes.length ? text : text.replace(/[\s-]/g, "");
  if (code.length < 2 || code.length !== boxes.length) return undefined;
  const parts = boxes.map((field, i) => ({ field, text: code[i] as string }));
  const around: Element[] = [];
  for (let each = parentOf(field); each; each = parentOf(each)) around.push(each);
  // Full boxes may send themselves at each key, with a code that is half old.
  return { isCode: true, parts, steps: [...parts.map(erasing).reverse(), ...parts], kin: boxes, around };
}

/** The box that stands where one stood, if the page has drawn them anew. */
export function current({ kin, around }: Spread, field: Element): Element {
  if (field.isConnected) return field;
  const inputs = around.find((each) => each.isConnected)?.querySelectorAll("input") ?? [];
  const row = [...inputs].map((input) => codeBoxes(input)).find((boxes) => boxes.length === kin.length);
  return row?.[kin.indexOf(field)] ?? field;
}

function partHolds(spread: Spread, { field, text }: Part): boolean {
  const now = current(spread, field);
  return now instanceof HTMLInputElement ? now.value.toLowerCase() === text.toLowerCase() : segmentHolds(now, text);
}

export function spreadHolds(spread: Spread): boolean {
  return spread.parts.every((part) => partHolds(spread, part));
}

export function spreadText(spread: Spread): string {
  const fields = spread.parts.map(({ field }) => current(spread, field));
  if (spread.isCode) return fields.map((box) => (box as HTMLInputElement).value ?? "").join("");
  const whole = closest(fields[0] ?? null, (each) => fields.every((field) => within(field, each)));
  return fold(whole?.textContent ?? "").replace(/[\u200B\u200E\u200F\u2066-\u2069]/g, "");
}

/** Waits until the page has passed the focus on from a field, or has nothing in hand that would. */
export async function focusPassed(from: Element): Promise<void> {
  const until = performance.now() + PASSING_MS;
  if (focusedElement() === from) await nextFrame();
  while (focusedElement() === from && pendingTimers().awaited !== undefined && performance.now() < until)
    await nextChange(10);
}

/** Takes the next step that is still needed, and gives its field and its keys. No keys stands for erasing. */
export function nextStep(spread: Spread): { field: Element; keys: string } | undefined {
  for (let step = spread.steps.shift(); step; step = spread.steps.shift()) {
    const field = current(spread, step.field);
    if (!partHolds(spread, step)) return { field, keys: spread.isCode ? step.text : keysFor(field, step.text) };
  }
  return undefined;
}
