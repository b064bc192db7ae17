// Where a press would reach an element, and what is in the way when it would not.

import { backs } from "./backing";
import { isKnown } from "./identity";
import { area, centre, overlap, type Point, placeOf, type Rect, rectOf, surfaceOf } from "./layout";
import { isField, nameOf, spokenText } from "./name";
import { closestControl, controlRole } from "./role";
import { cut } from "./strings";
import { elementAt, parentOf } from "./tree";

/** Drawings that have an id only so that they can be looked at. They stay part of whatever holds them. */
export const scenery = new WeakSet<Element>();

/** Whether a press on `hit` is a press on `target`, and not on another control inside it. */
export function reaches(hit: Element | null, target: Element): boolean {
  let inner: Element | undefined;
  for (let node = hit; node; node = parentOf(node)) {
    if (
      node === target ||
      node === surfaceOf(target) ||
      (node instanceof HTMLLabelElement && node.control === target)
    ) {
      return !inner || standsFor(inner, node);
    }
    const known = isKnown(node) && !scenery.has(node);
    if (!inner && (controlRole(node) !== "" || known || node instanceof HTMLIFrameElement)) inner = node;
  }
  return hit !== null && backs(hit, target);
}

/** A wrapper and the one control that fills it are the same thing to a person. */
function standsFor(inner: Element, outer: Element): boolean {
  if (outer instanceof HTMLLabelElement && outer.control === inner) return true;
  if (controlRole(inner) === "" && /^(button|link)$/.test(controlRole(outer)) && !spokenText(inner)) return true;
  const fills = isField(inner) || area(rectOf(inner)) >= area(rectOf(outer)) / 2;
  // In a drawing, the shape behind a group's caption.
  if (fills && inner instanceof SVGGeometryElement && inner.parentNode === outer && controlRole(inner) === "")
    return true;
  return (
    (fills || (nameOf(inner) !== "" && nameOf(inner) === nameOf(outer))) &&
    spokenText(inner) === spokenText(outer) &&
    outer.querySelectorAll("a[href], button, input, select, textarea").length <= 1
  );
}

const SPREAD = [0.5, 0.25, 0.75, 0.08, 0.92];

/** Points on the visible part of an element, the best first: the middle of each line, then a grid. */
function* pointsOn(element: Element, thorough: boolean): Generator<Point> {
  const surface = surfaceOf(element);
  const { seen } = placeOf(surface);
  if (!seen) return;
  const lines = [...surface.getClientRects()].flatMap((rect) => overlap(rect, seen) ?? []);
  const pieces: Rect[] = lines.length > 0 ? lines.slice(0, 6) : [seen];
  yield* pieces.map(centre);
  const spread = thorough ? SPREAD : [0.15, 0.85];
  for (const { left, top, right, bottom } of pieces) {
    for (const v of spread) for (const h of spread) yield { x: left + (right - left) * h, y: top + (bottom - top) * v };
  }
}

export interface Exposure {
  /** Points at which a press would reach it. */
  points: Point[];
  /** What is at its middle, if there are none. */
  cover?: Element;
}

export function exposure(element: Element, wanted: number, thorough: boolean): Exposure {
  const points: Point[] = [];
  let cover: Element | undefined;
  for (const point of pointsOn(element, thorough)) {
    const hit = elementAt(point.x, point.y);
    if (!reaches(hit, element)) cover ??= hit ?? undefined;
    else if (points.push(point) >= wanted) break;
  }
  return points.length > 0 ? { points } : { points, cover };
}

/** What a press on an element lands on: a part of it, or what takes the presses for it. */
export function receiverFor(element: Element): Element {
  const [point] = exposure(element, 1, true).points;
  return (point && elementAt(point.x, point.y)) ?? element;
}

/** Names any element for a message, such as `button "Save"` or `<div id="overlay">`. */
export function mention(element: Element | null | undefined): string {
  if (!element) return "nothing";
  const control = closestControl(element);
  if (control) return `${controlRole(control)} ${JSON.stringify(nameOf(control))}`;
  const id = element.getAttribute("id");
  const mark = id ? ` id="${id}"` : element.classList[0] ? ` class="${element.classList[0]}"` : "";
  const text = element === document.body || element === document.documentElement ? "" : cut(spokenText(element), 60);
  return `<${element.localName}${cut(mark, 60)}>${text ? ` ${JSON.stringify(text)}` : ""}`;
}
