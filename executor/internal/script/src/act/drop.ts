// Whether letting go of what is being dragged would drop it on its destination.

import { changedSince } from "../dom/activity";
import { mention } from "../dom/hit";
import { compare, type Identity } from "../dom/identity";
import { area, floats, type Point, rectOf } from "../dom/layout";
import { spokenText } from "../dom/name";
import { closestControl } from "../dom/role";
import { closest, elementAt, is, parentOf, rootOf, within } from "../dom/tree";

interface Drag {
  source: Element;
  size: number;
  text: string;
  began: number;
  /** Whether the destination is an item like the source, which may step aside to make room for it. */
  sorting: boolean;
}

/** The drag that began in this document. */
let drag: Drag | undefined;
/** When files began to be carried, if those are what is dragged. */
let filesSince: number | undefined;
/** How far everything around the destination was scrolled at that time. */
let scrolls: { scroller: Element; left: number; top: number }[] = [];

/** Undoes the scrolling on the way to the destination, so that the drag's start is where it was. */
export function scrollBack(): void {
  for (const { scroller, left, top } of scrolls) scroller.scrollTo({ left, top, behavior: "instant" });
}

export function expectFiles(): void {
  [drag, filesSince] = [undefined, performance.now()];
}

/** Whether an element is a sheet that the page has laid over itself for files to be dropped on. */
function catchesFiles(element: Element): boolean {
  if (filesSince === undefined || closestControl(element)) return false;
  const sheet = closest(element, floats);
  return sheet !== undefined && changedSince(sheet, filesSince, true);
}

export function pickUp(source: Element | undefined, destination: Element): void {
  const inRow = (element: Element) => closest(element, (each) => is(each, "li, tr, [role=row], [role=listitem]"));
  const kind = (element: Element) => `${element.localName} ${element.role} ${element.classList[0]}`;
  [scrolls, filesSince] = [[], undefined];
  for (let each = parentOf(destination); each; each = parentOf(each))
    scrolls.push({ scroller: each, left: each.scrollLeft, top: each.scrollTop });
  drag = source && {
    source,
    size: area(rectOf(inRow(source) ?? source)),
    text: spokenText(inRow(source) ?? source),
    began: performance.now(),
    sorting: kind(source) === kind(destination) || (inRow(source) !== undefined && inRow(destination) !== undefined),
  };
}

/** Whether an element is the dragged item, or a picture of it that follows the pointer. */
function carried(element: Element, destination: Element): boolean {
  if (!drag) return false;
  const { source, size, text, began } = drag;
  const follows = (each: Element) =>
    floats(each) &&
    changedSince(each, began, false) &&
    (area(rectOf(each)) <= 4 * size || (text !== "" && spokenText(each).includes(text)));
  const holds = (each: Element) => each === source || (within(source, each) && spokenText(each) === text);
  return closest(element, (each) => !within(destination, each) && (holds(each) || follows(each))) !== undefined;
}

/** Why a drop at a point would miss; undefined if it would not. */
export function dropMiss(identity: Identity, { x, y }: Point): { reason: string; detail: string } | undefined {
  const { element } = identity;
  const comparison = compare(identity, { additions: true, longerName: true });
  if (!comparison.same) return { reason: "stale", detail: comparison.why };
  if (within(elementAt(x, y), element)) return undefined;
  const hit = rootOf(element)
    .elementsFromPoint(x, y)
    .find((each) => !carried(each, element));
  if (hit && (within(hit, element) || catchesFiles(hit))) return undefined;
  if (hit && drag?.sorting) {
    const placeholder = ["", drag.text].includes(spokenText(hit)) && within(element, hit.parentElement ?? hit);
    if (within(element, hit) || (placeholder && !floats(hit))) return undefined;
  }
  return { reason: "covered", detail: `${mention(hit)} was under the pointer` };
}
