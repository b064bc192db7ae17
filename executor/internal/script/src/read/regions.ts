// The drawn regions: canvases and SVG drawings, whose parts only a picture can tell apart.

import { exposure, scenery } from "../dom/hit";
import { identify } from "../dom/identity";
import { area, inert, placeOf, type Rect, rectOf, unclipped } from "../dom/layout";
import { spokenText, statedName } from "../dom/name";
import { closestControl, controlRole } from "../dom/role";
import { attribute, cut } from "../dom/strings";
import { closest } from "../dom/tree";
import { listensToPress } from "./clickable";
import { landmarkOf, sectionOf } from "./context";
import { boxOf, type Facts, flag } from "./describe";

/** Anything thinner is an icon or a rule. An SVG needs some area too, since large icons are common. */
const THINNEST = 40;
const SMALLEST_SVG = 100 * 100;

function isRegion(element: Element): boolean {
  const rect = rectOf(element);
  if (Math.min(rect.right - rect.left, rect.bottom - rect.top) < THINNEST) return false;
  if (!placeOf(element).reachable || inert(element)) return false;
  const control = closestControl(element);
  if (control && /^(button|link)$/.test(controlRole(control))) return false; // it is that control's picture
  if (element.localName === "canvas") return true;
  const decorates = element.getAttribute("aria-hidden") === "true" && !listensToPress(element);
  return !decorates && !(element as SVGSVGElement).ownerSVGElement && area(rect) >= SMALLEST_SVG;
}

/** What the markup calls a drawing. The text inside it is its content, and no name. */
export function drawingName(element: Element): string {
  const caption = closest(element, (each) => each.localName === "figure")?.querySelector(":scope > figcaption");
  return cut(statedName(element) || attribute(element, "title") || (caption ? spokenText(caption) : ""), 200);
}

/** A region's facts; undefined for a drawing that is none. `listed` is whether it is a control too. */
export function describeRegion(element: Element, headings: Element[], listed: boolean): Facts | undefined {
  if (!isRegion(element)) return undefined;
  if (listed) scenery.delete(element);
  else scenery.add(element);
  const section = sectionOf(element, headings);
  const seen = placeOf(element).seen !== undefined;
  const { cover } = exposure(element, 1, true);
  return {
    ref: String(identify(element).id),
    role: element.localName === "canvas" ? "canvas" : "graphic",
    name: drawingName(element) || section,
    hint: attribute(element, "id") || undefined,
    section: section || undefined,
    landmark: landmarkOf(element) || undefined,
    box: boxOf(rectOf(element)),
    in_viewport: flag(seen),
    covered: flag(cover !== undefined && !element.contains(cover) && !onlyAnEdgeShows(element)),
  };
}

/** A bar may lie over the strip of a region that is in view, and scrolling would show the rest. */
function onlyAnEdgeShows(element: Element): boolean {
  return area(placeOf(element).seen) < area(rectOf(element)) / 4;
}

/** The part of a clipped drawing that shows, in fractions of its box; null for any other element. */
export function shownPart(element: Element): Rect | null {
  const whole = rectOf(element);
  const part = unclipped(element) ?? { left: whole.left, top: whole.top, right: whole.left, bottom: whole.top };
  if (!/^(canvas|svg)$/.test(element.localName) || area(part) >= area(whole)) return null;
  const x = (at: number) => (at - whole.left) / (whole.right - whole.left);
  const y = (at: number) => (at - whole.top) / (whole.bottom - whole.top);
  return { left: x(part.left), top: y(part.top), right: x(part.right), bottom: y(part.bottom) };
}
