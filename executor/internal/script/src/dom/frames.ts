// The frames that this document holds, and the geometry between their viewports and ours.

import { type Point, styleOf } from "./layout";
import { closest, parentOf } from "./tree";

const ids = new WeakMap<Element, string>();
const owners = new Map<string, WeakRef<Element>>();

export function adoptFrame(id: string, owner: Element): void {
  ids.set(owner, id);
  owners.set(id, new WeakRef(owner));
}

export function frameIdOf(element: Element): string | undefined {
  return ids.get(element);
}

export function ownerOf(id: string): Element | undefined {
  return owners.get(id)?.deref();
}

function ownTransform(element: Element): DOMMatrix {
  const { transform, rotate, scale, zoom } = styleOf(element);
  const matrix = new DOMMatrix().scale(Number(zoom) || 1);
  if (/^\S+deg$/.test(rotate)) matrix.rotateSelf(Number.parseFloat(rotate));
  else if (/^[xy] \S+deg$/.test(rotate)) matrix.multiplySelf(new DOMMatrix(`rotate${rotate[0]}(${rotate.slice(2)})`));
  if (scale !== "none") {
    const [x = 1, y = x] = scale.split(" ").map(Number);
    matrix.scaleSelf(x, y);
  }
  return matrix.multiply(new DOMMatrix(transform === "none" ? undefined : transform));
}

/**
 * The map from a frame's viewport to ours. Only the linear part comes from the styles: whatever the
 * transforms' origins, the middle of the element lands on the middle of its bounding box.
 */
export function frameMatrix(owner: Element): DOMMatrix {
  let linear = new DOMMatrix();
  for (let each: Element | null = owner; each; each = parentOf(each)) linear = ownTransform(each).multiply(linear);
  const { offsetWidth, offsetHeight, clientLeft, clientTop } = owner as HTMLElement;
  const style = styleOf(owner);
  const box = owner.getBoundingClientRect();
  return new DOMMatrix([
    linear.a,
    linear.b,
    linear.c,
    linear.d,
    box.x + box.width / 2,
    box.y + box.height / 2,
  ]).translate(
    clientLeft + Number.parseFloat(style.paddingLeft) - offsetWidth / 2,
    clientTop + Number.parseFloat(style.paddingTop) - offsetHeight / 2,
  );
}

/** Where a point of our viewport falls in a frame's. The browser works it out for any pointer event. */
function intoFrame(owner: Element, { x, y }: Point): Point {
  const probe = new PointerEvent("saccade:where", { clientX: x, clientY: y, view: window });
  owner.dispatchEvent(probe);
  const { paddingLeft, paddingTop } = styleOf(owner);
  return { x: probe.offsetX - Number.parseFloat(paddingLeft), y: probe.offsetY - Number.parseFloat(paddingTop) };
}

/** Carries a point from a frame's viewport into ours. */
export function fromFrame(owner: Element, point: Point): Point {
  let { x, y } = frameMatrix(owner).transformPoint(point);
  const warps = (each: Element) =>
    each instanceof SVGElement ||
    styleOf(each).perspective !== "none" ||
    styleOf(each).transform.startsWith("matrix3d");
  // A perspective or an SVG's view box is beyond the matrix. Newton's method closes in from its guess.
  for (let round = 0; round < 5 && closest(owner, warps); round++) {
    const step = 8;
    const [at, right, down] = [
      intoFrame(owner, { x, y }),
      intoFrame(owner, { x: x + step, y }),
      intoFrame(owner, { x, y: y + step }),
    ];
    const slope = new DOMMatrix([right.x - at.x, right.y - at.y, down.x - at.x, down.y - at.y, at.x, at.y]);
    const by = slope.inverse().transformPoint(point);
    if (!Number.isFinite(by.x + by.y)) break;
    x += by.x * step;
    y += by.y * step;
  }
  return { x, y };
}
