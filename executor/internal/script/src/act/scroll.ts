// Scrolling, as an action and as a way to bring a point into reach.

import { area, overlap, type Point, rectOf, scrollable, viewport } from "../dom/layout";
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

/** Scrolls everything around an element so that a point on it comes to the middle. */
export function centrePoint(element: Element, point: Point): void {
  const start = element.getBoundingClientRect();
  const now = () => {
    const { x, y } = element.getBoundingClientRect();
    return { x: point.x + x - start.x, y: point.y + y - start.y };
  };
  for (let each = parentOf(element); each; each = parentOf(each)) {
    if (!scrollable(each, "x") && !scrollable(each, "y")) continue;
    const box = each.getBoundingClientRect();
    each.scrollBy({
      left: now().x - box.x - box.width / 2,
      top: now().y - box.y - box.height / 2,
      behavior: "instant",
    });
  }
  scrollBy({ left: now().x - innerWidth / 2, top: now().y - innerHeight / 2, behavior: "instant" });
}
