// Where a frame lies in its parent.

import { frameIdOf, frameMatrix } from "../dom/frames";
import { inert, placeOf, rectOf } from "../dom/layout";
import { nameOf } from "../dom/name";
import { elementAt } from "../dom/tree";
import { type Box, boxOf, flag } from "./describe";

export interface FrameFacts {
  id: string;
  title: string;
  box: Box;
  /** How many of this document's elements come before it. */
  position: number;
  /** The map from its viewport to ours, as a, b, c, d, e, f. */
  matrix: number[];
  /** The part of it that is in view. */
  seen?: Box;
  covered?: true;
}

export function describeFrame(owner: Element, position: number): FrameFacts | undefined {
  const id = frameIdOf(owner);
  const { reachable, seen } = placeOf(owner);
  if (!id || !reachable || inert(owner)) return undefined;
  const { a, b, c, d, e, f } = frameMatrix(owner);
  const hits = (x: number, y: number) =>
    seen && elementAt(seen.left + (seen.right - seen.left) * x, seen.top + (seen.bottom - seen.top) * y) === owner;
  const covered = seen !== undefined && !hits(0.5, 0.5) && !hits(0.1, 0.1) && !hits(0.9, 0.9);
  return {
    id,
    title: nameOf(owner),
    box: boxOf(rectOf(owner)),
    position,
    matrix: [a, b, c, d, e, f],
    seen: seen && boxOf(seen),
    covered: flag(covered),
  };
}
