// Whether and where an element is drawn.

import { frameOf } from "../see/dropdown";
import { labelsOf } from "./labels";
import { memo } from "./memo";
import { childrenOf, closest, elementAt, is, parentOf, rootOf, within } from "./tree";

export interface Rect {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

export interface Point {
  x: number;
  y: number;
}

export const styleOf = memo((element: Element) => getComputedStyle(element));

export function floats(element: Element): boolean {
  return /^(absolute|fixed)$/.test(styleOf(element).position);
}

export function overlap(a: Rect, b: Rect): Rect | undefined {
  const left = Math.max(a.left, b.left);
  const top = Math.max(a.top, b.top);
  const right = Math.min(a.right, b.right);
  const bottom = Math.min(a.bottom, b.bottom);
  return right > left && bottom > top ? { left, top, right, bottom } : undefined;
}

export function area(rect: Rect | undefined): number {
  return rect ? (rect.right - rect.left) * (rect.bottom - rect.top) : 0;
}

export function centre(rect: Rect): Point {
  return { x: (rect.left + rect.right) / 2, y: (rect.top + rect.bottom) / 2 };
}

const viewportOf = memo(
  (view: Window): Rect => ({ left: 0, top: 0, right: view.innerWidth, bottom: view.innerHeight }),
);

export function viewport(): Rect {
  return viewportOf(window);
}

function imageOf(region: HTMLAreaElement): Element | null {
  const name = region.closest("map")?.name;
  return name ? rootOf(region).querySelector(`img[usemap="#${CSS.escape(name)}"]`) : null;
}

/** The box around a region of an image map. */
function regionRect(region: HTMLAreaElement, image: Rect): Rect {
  const numbers = region.coords.split(/[\s,]+/).map(Number);
  const [x = 0, y = 0, radius = 0] = numbers;
  const corners = /^circ/i.test(region.shape) ? [x - radius, y - radius, x + radius, y + radius] : numbers;
  if (corners.length < 4) return image;
  const xs = corners.filter((_, i) => i % 2 === 0).map((each) => each + image.left);
  const ys = corners.filter((_, i) => i % 2 === 1).map((each) => each + image.top);
  return { left: Math.min(...xs), top: Math.min(...ys), right: Math.max(...xs), bottom: Math.max(...ys) };
}

/** An element's box or, if it has none of its own (its children float, say), its first child's. */
export const rectOf = memo((element: Element): Rect => {
  const image = element instanceof HTMLAreaElement && imageOf(element);
  if (image) return regionRect(element, rectOf(image));
  const measure = (): Rect => {
    const { left, top, right, bottom } = element.getBoundingClientRect();
    return { left, top, right, bottom };
  };
  let rect = measure();
  // What the browser has put off drawing has no size until it is asked for a style.
  if (area(rect) === 0 && rendered(element) && styleOf(element).width !== "0px") rect = measure();
  if (area(rect) > 0 || styleOf(element).overflow !== "visible") return rect;
  for (const child of childrenOf(element)) if (area(rectOf(child)) > 0) return rectOf(child);
  return rect;
});

export const rendered = memo((element: Element): boolean => {
  if (element.checkVisibility({ visibilityProperty: true })) return true;
  const image = element instanceof HTMLAreaElement && imageOf(element);
  if (image) return rendered(image);
  const parent = parentOf(element);
  return parent !== null && styleOf(element).display === "contents" && rendered(parent);
});

export function isFixed(element: Element): boolean {
  return styleOf(element).position === "fixed";
}

/** Whether even what is fixed inside an element is placed by it, and not by the viewport. */
function holdsFixed(element: Element): boolean {
  const { transform, translate, scale, filter, backdropFilter, contain, willChange } = styleOf(element);
  if (element === document.documentElement) return false;
  return (
    [transform, translate, scale, filter, backdropFilter].some((value) => value !== "none") ||
    /paint|layout|strict|content|transform/.test(contain + willChange)
  );
}

/** The element whose overflow applies next: positioned elements escape the ones in between. */
function containerOf(element: Element): Element | null {
  const { position } = styleOf(element);
  const parent = parentOf(element);
  if (position !== "absolute" && position !== "fixed") return parent;
  if (element.matches(":modal, :popover-open")) return null;
  const places = (each: Element) =>
    styleOf(each).display !== "contents" &&
    ((position === "absolute" && styleOf(each).position !== "static") || holdsFixed(each));
  return closest(parent, places) ?? null;
}

/** The nearest container that clips; else "page", or "viewport" for what is fixed to it. */
const clipperOf = memo((element: Element): Element | "page" | "viewport" => {
  const container = containerOf(element);
  if (!container) return isFixed(element) ? "viewport" : "page";
  const style = styleOf(container);
  const clips = style.overflow !== "visible" && !/^(inline|contents)$/.test(style.display);
  return clips && !scrollsThePage(container) ? container : clipperOf(container);
});

/** Everything that clips any of the elements. */
export function clippersOf(elements: Iterable<Element>): Element[] {
  const found = new Set<Element>();
  for (const element of elements)
    for (let each = clipperOf(element); typeof each !== "string" && !found.has(each); each = clipperOf(each))
      found.add(each);
  return [...found];
}

function scrollsThePage(element: Element): boolean {
  const root = document.documentElement;
  return element === root || (element === document.body && styleOf(root).overflow === "visible");
}

/** Whether a person can scroll an element along an axis. */
export function scrollable(element: Element, axis: "x" | "y"): boolean {
  if (scrollsThePage(element)) return false;
  const style = styleOf(element);
  if (axis === "x") return /auto|scroll/.test(style.overflowX) && element.scrollWidth > element.clientWidth + 1;
  return /auto|scroll/.test(style.overflowY) && element.scrollHeight > element.clientHeight + 1;
}

/** Scrollbars drawn by a script leave overflow hidden; a collapsed panel does too, but has no height. */
function scrollableByScript(element: Element): boolean {
  return styleOf(element).overflowY === "hidden" && element.clientHeight >= 40;
}

export interface Place {
  /** Whether it is drawn, and scrolling can bring it into view. */
  reachable: boolean;
  /** The part that is in view now. */
  seen?: Rect;
}

const NOWHERE: Place = { reachable: false };

const pageOf = memo((root: Element): Rect => {
  const { direction, overflowX } = styleOf(root);
  // A page that forbids scrolling sideways keeps its closed drawers there. A dialog's lock holds both ways.
  const { overflowX: across, overflowY: down } = styleOf(overflowX === "visible" ? (document.body ?? root) : root);
  if (/hidden|clip/.test(across) && down !== "hidden") return { ...viewport(), top: -scrollY, bottom: Infinity };
  return { left: direction === "rtl" ? -Infinity : -scrollX, top: -scrollY, right: Infinity, bottom: Infinity };
});

export const placeOf = memo((element: Element): Place => {
  if (!rendered(element)) return NOWHERE;
  let reach = rectOf(element);
  const [width, height] = [reach.right - reach.left, reach.bottom - reach.top];
  // One pixel is how text is hidden from all but screen readers.
  if (area(reach) === 0 || Math.max(width, height) <= 1) return NOWHERE;
  // What is transparent counts only if it can be pressed. A sliver is how a widget keeps the control that it replaces.
  const unpressable = Math.min(width, height) <= 1 || styleOf(element).pointerEvents === "none";
  if (unpressable && !element.checkVisibility({ opacityProperty: true })) return NOWHERE;
  let seen = overlap(reach, viewport());
  let clipper = clipperOf(element);
  for (; typeof clipper !== "string"; clipper = clipperOf(clipper)) {
    const window = rectOf(clipper);
    if (area(window) <= 1) return NOWHERE;
    seen &&= overlap(seen, window);
    const inside = overlap(reach, window);
    const beside = reach.right <= window.left || reach.left >= window.right;
    if (!inside && !(beside ? scrollable(clipper, "x") : scrollable(clipper, "y") || scrollableByScript(clipper))) {
      return NOWHERE;
    }
    reach = inside ?? window;
  }
  const world = clipper === "viewport" ? viewport() : pageOf(document.documentElement);
  return overlap(reach, world) ? { reachable: true, seen } : NOWHERE;
});

/** The modal dialog on top, outside which everything is inert. */
const modalOf = memo((root: Document): Element | undefined => {
  // Its backdrop answers for it anywhere in the viewport.
  return closest(elementAt(0, 0), (each) => is(each, ":modal")) ?? [...root.querySelectorAll("dialog:modal")].pop();
});

const inertByAttribute = memo((element: Element): boolean => {
  if (element.hasAttribute("inert")) return true;
  const parent = parentOf(element);
  return parent !== null && element !== modalOf(document) && inertByAttribute(parent);
});

export function inert(element: Element): boolean {
  const modal = modalOf(document);
  return (modal !== undefined && !within(element, modal)) || inertByAttribute(element);
}

/** What a person presses to work a control: itself, the label that draws it, or a combo box's frame. */
export function surfaceOf(element: Element): Element {
  if (!(element instanceof HTMLInputElement)) return element;
  if (element.type === "range" && clippedAway(element)) return element.parentElement ?? element;
  if (!/^(checkbox|radio|file)$/.test(element.type)) return frameOf(element) ?? element;
  const after = element.nextElementSibling;
  if (after instanceof HTMLLabelElement && !after.control && Number(styleOf(element).zIndex) < 0) return after;
  if (placeOf(element).reachable && styleOf(element).pointerEvents !== "none" && !clippedAway(element)) return element;
  const label = labelsOf(element).find((each) => placeOf(each).reachable);
  const drawn = label && !label.contains(element) && element.role === "switch" && after?.localName !== "label" && after;
  return drawn && styleOf(drawn).cursor === "pointer" ? drawn : (label ?? element);
}

function clippedAway(element: Element): boolean {
  const { clip, clipPath } = styleOf(element);
  return /^rect\(([01]px,? ?){4}\)$/.test(clip) || /^inset\((50|100)%/.test(clipPath);
}

export function visible(element: Element): boolean {
  return placeOf(surfaceOf(element)).reachable;
}

/** The part of an element that its panels and its frame leave. A picture can reach beyond the top viewport. */
export function unclipped(element: Element): Rect | undefined {
  let part = window === top ? rectOf(element) : overlap(rectOf(element), viewport());
  for (let clipper = clipperOf(element); typeof clipper !== "string"; clipper = clipperOf(clipper))
    part &&= overlap(part, rectOf(clipper));
  return part;
}
