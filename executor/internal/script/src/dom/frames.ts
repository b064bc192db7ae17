// The frames that this document holds, and the geometry between their viewports and ours.

import { type Point, styleOf } from "./layout";
import { parentOf } from "./tree";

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

export function project(matrix: DOMMatrix, point: Point): Point {
  const { x, y } = matrix.transformPoint(point);
  return { x, y };
}
