// A press at one given point of a drawing. No other point will do, so none is looked for.

import { mention } from "../dom/hit";
import { type Point, rectOf } from "../dom/layout";
import { spokenText, statedName } from "../dom/name";
import { closestControl, disabled } from "../dom/role";
import { closest, elementAt, within } from "../dom/tree";
import { drawingName } from "../read/regions";
import { Refused } from "./refusal";
import { scrollClear } from "./scroll";

/** How many pixels a press may lie from its point: events round their coordinates. */
const TOLERANCE = 2;

/** Where a position, in fractions of an element's box, lies in the viewport. */
function spotOf(element: Element, position: Point): Point {
  const { left, top, right, bottom } = rectOf(element);
  // The far edges belong to what lies beyond them.
  return {
    x: Math.min(left + (right - left) * position.x, right - 1),
    y: Math.min(top + (bottom - top) * position.y, bottom - 1),
  };
}

/** A drawing's own shapes are part of it. A control that it merely holds is not. */
function drawnOn(hit: Element | null, element: Element): boolean {
  return hit === element || (hit instanceof SVGElement && within(hit, element));
}

/** The point at which to press; undefined if that took scrolling, which pages react to. */
export function aimAtSpot(element: Element, position: Point, rescroll: boolean): Point | undefined {
  const where = () => spotOf(element, position);
  const hit = () => elementAt(where().x, where().y);
  const clear = () => drawnOn(hit(), element);
  const found = hit();
  if (found && clear()) {
    if (disabled(found)) throw new Refused("disabled", "what is drawn there is disabled", true);
    return where();
  }
  if ((rescroll || !found) && scrollClear(element, where, clear)) return undefined;
  const cover = found ?? hit();
  if (!cover) throw new Refused("hidden", "that point cannot be scrolled into view", true);
  throw new Refused("covered", `${mention(cover)} would receive the input`, true);
}

/** Why a press is not on its point, if it is not. Once it is down, the page may move things as it likes. */
export function spotMiss(element: Element, position: Point, hit: Element | null, press?: Point): string | undefined {
  if (!drawnOn(hit, element)) return `${mention(hit)} was under the pointer`;
  const { x, y } = spotOf(element, position);
  if (press && Math.max(Math.abs(press.x - x), Math.abs(press.y - y)) > TOLERANCE)
    return "another part of it had moved under the pointer";
  return undefined;
}

/** The names that the markup gives to what lies at a position, and to the drawing itself. */
export function namesAt(element: Element, position: Point): string[] {
  const { x, y } = spotOf(element, position);
  const hit = elementAt(x, y);
  const control = closestControl(hit);
  const names = [drawingName(element), control ? statedName(control) || spokenText(control) : ""];
  // A shape and its caption are usually a small group.
  const part = closest(hit, (each) => each === element || statedName(each) !== "" || spokenText(each) !== "");
  if (part && part !== element && part.querySelectorAll("text").length <= 2)
    names.push(statedName(part) || spokenText(part));
  return names;
}
