// Scrolling, as an action and as a way to bring a point into reach.

import { area, overlap, type Point, type Rect, rectOf, scrollable, viewport } from "../dom/layout";
import { forget } from "../dom/memo";
import { closest, elementAt, parentOf } from "../dom/tree";

type Axis = "x" | "y";

function pageScroller(axis: Axis): Element | undefined {
  const page = document.scrollingElement;
  if (!page) return undefined;
  return (axis === "x" ? page.scrollWidth - page.clientWidth : page.scrollHeight - page.clientHeight) > 1
    ? page
    : undefined;
}

/** What a wheel would scroll: a dialog on top, else the page, else the largest scrolling part in view. */
export function mainScroller(axis: Axis): Element | undefined {
  const at = (x: number, y: number) =>
    closest(elementAt(innerWidth * x, innerHeight * y), (each) => scrollable(each, axis));
  const middle = at(0.5, 0.5);
  if (middle?.closest("dialog, [role=dialog]")) return middle;
  const page = pageScroller(axis);
  if (page) return page;
  const size = (element: Element) => area(overlap(rectOf(element), viewport()));
  const parts = [0.1, 0.5, 0.9].flatMap((x) => [0.1, 0.5, 0.9].flatMap((y) => at(x, y) ?? []));
  return parts.sort((a, b) => size(b) - size(a))[0];
}

/** Scrolls by a distance, and returns how far it went; undefined if there is nothing to scroll. */
export function scroll(target: Element | undefined, by: Point): number | undefined {
  const axis = by.x === 0 ? "y" : "x";
  const scroller = target
    ? (closest(target, (each) => scrollable(each, axis)) ?? pageScroller(axis))
    : mainScroller(axis);
  if (!scroller) return undefined;
  const { scrollLeft, scrollTop } = scroller;
  scroller.scrollBy({ left: by.x, top: by.y, behavior: "instant" });
  return Math.round(Math.abs(scroller.scrollLeft - scrollLeft + scroller.scrollTop - scrollTop));
}

/** The heights, as parts of each window, at which a point is tried: bars cling to the top and the bottom. */
const HEIGHTS = [0.5, 0.7, 0.3, 0.9, 0.1];

/** Scrolls everything around an element until a point on it is clear. If none will do, it ends in the middle. */
export function scrollClear(element: Element, point: () => Point, clear: () => boolean): boolean {
  return [...HEIGHTS, 0.5].some((height) => {
    const bring = (scroller: Element | Window, { left, top, right, bottom }: Rect) => {
      const { x, y } = point();
      scroller.scrollBy({ left: x - (left + right) / 2, top: y - top - (bottom - top) * height, behavior: "instant" });
      forget();
    };
    for (let each = parentOf(element); each; each = parentOf(each))
      if (scrollable(each, "x") || scrollable(each, "y")) bring(each, rectOf(each));
    bring(window, viewport());
    return clear();
  });
}
