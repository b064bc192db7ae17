// One attempt at the guard: identity, then visible and enabled, then at rest, then in reach and
// uncovered. The executor repeats an attempt whose refusal may pass, for a short while.

import { activity, changedSince, nextFrame } from "../dom/activity";
import { fromFrame, ownerOf } from "../dom/frames";
import { exposure, mention } from "../dom/hit";
import { compare, type Identity, identityOf, type Leeway } from "../dom/identity";
import { centre, inert, type Point, placeOf, rectOf } from "../dom/layout";
import { forget } from "../dom/memo";
import { disabled } from "../dom/role";
import { elementAt, parentOf, rootOf, within } from "../dom/tree";
import { faceOf } from "../read/capture";
import { editorAround } from "../read/field-text";
import { commitOpenEdit } from "./commit";
import { Refused } from "./refusal";
import { scrollClear } from "./scroll";
import { aimAtSpot } from "./spot";

/** Properties whose animation moves nothing. */
const PAINT_ONLY =
  /color|opacity|shadow|outline|filter|background|visibility|decoration|fill|stroke|^(offset|computedOffset|easing|composite)$/i;
const RECENT_MS = 60;
/** An animation that will end this soon after the guard began is waited out; a longer one is measured. */
const ARRIVAL_MS = 1300;

/** The element that an id names, if it is still the same thing. */
export function resolve(id: number, leeway?: Leeway): Identity {
  const identity = identityOf(id);
  if (!identity) throw new Refused("stale", "it is gone, or its name or row has changed");
  const comparison = compare(identity, leeway);
  if (!comparison.same) throw new Refused("stale", comparison.why, comparison.undecided);
  return identity;
}

export function requireUsable(element: Element): void {
  if (inert(element)) throw new Refused("covered", "it is inert, as all is behind a modal dialog", true);
  if (disabled(element)) throw new Refused("disabled", "it is disabled", true);
}

/** The running animations that could move an element. */
function movers(element: Element): KeyframeEffect[] {
  // Each shadow root keeps its own animations.
  const roots = new Set<Document | ShadowRoot>();
  for (let each: Element | null = element; each; each = parentOf(each)) roots.add(rootOf(each));
  return [...roots]
    .flatMap((root) => root.getAnimations())
    .flatMap(({ effect, playState }) => {
      if (playState !== "running" || !(effect instanceof KeyframeEffect) || effect.pseudoElement) return [];
      const moves = effect
        .getKeyframes()
        .some((frame) => Object.keys(frame).some((property) => !PAINT_ONLY.test(property)));
      return moves ? [effect] : [];
    })
    .filter(
      (effect) => effect.target && (within(element, effect.target) || effect.getComputedTiming().endTime !== Infinity),
    );
}

/** A still page is not made to wait for a frame: only a sign of movement is worth the look. */
async function requireAtRest(element: Element, waited: number): Promise<void> {
  const animations = movers(element);
  const since = performance.now() - RECENT_MS;
  if (
    animations.length === 0 &&
    Math.max(activity.scrolledAt, activity.restyledAt) < since &&
    !changedSince(element, since, true)
  )
    return;
  const arriving = animations.some((effect) => {
    const { endTime, localTime } = effect.getComputedTiming();
    return within(element, effect.target as Element) && waited + Number(endTime) - Number(localTime) < ARRIVAL_MS;
  });
  if (arriving) throw new Refused("moving", "it is still moving", true);
  const before = rectOf(element);
  await nextFrame();
  const [from, to] = [centre(before), centre(rectOf(element))];
  // What drifts or bobs for ever is pressed all the same, if it is slow for its size.
  const slack = waited > 500 ? 0.04 : 0;
  const still =
    Math.abs(to.x - from.x) <= 0.1 + slack * (before.right - before.left) &&
    Math.abs(to.y - from.y) <= 0.1 + slack * (before.bottom - before.top);
  if (!still) throw new Refused("moving", "it is still moving", true);
}

export interface AimRequest {
  id: number;
  /** How long the guard has been at it, in milliseconds. */
  waited: number;
  /** Whether to try other scroll positions for what is in view but covered. */
  rescroll: boolean;
  /** Hovering and dropping work on what is disabled too. */
  evenDisabled: boolean;
  /** Whether something is being dragged to it. */
  dragging?: boolean;
  /** The one point that will do, in fractions of its box. */
  position?: Point | null;
}

export interface Aim {
  /** Where a press would reach the element, in this frame's viewport, the best first. */
  points: Point[];
  /** It scrolled, which pages react to: the guard has to be passed again. */
  scrolled?: boolean;
  /** The press goes to something that is not inside the element, as a label's goes to its shape. */
  through?: boolean;
}

export async function aim({ id, waited, rescroll, evenDisabled, dragging, position }: AimRequest): Promise<Aim> {
  const leeway = { waitingSince: performance.now() - waited, additions: dragging, longerName: dragging };
  const { element } = resolve(id, leeway);
  if (!evenDisabled && disabled(element)) commitOpenEdit();
  if (!evenDisabled || inert(element)) requireUsable(element);
  if (!placeOf(faceOf(element)).reachable)
    throw new Refused("hidden", "it is not visible, or cannot be scrolled to", true);
  await requireAtRest(faceOf(element), waited);
  resolve(id, leeway);
  if (position) {
    const spot = aimAtSpot(element, position, rescroll);
    return spot ? { points: [spot] } : { points: [], scrolled: true };
  }

  const look = () => exposure(editorAround(element) ?? element, window === top ? 1 : 12, true);
  const { points, cover } = look();
  if (points[0]) return { points, through: !within(elementAt(points[0].x, points[0].y), faceOf(element)) };
  // What is being dragged may lie over it. Whether it is only that is tested before letting go.
  if (dragging && cover) return { points: [centre(placeOf(faceOf(element)).seen ?? rectOf(element))] };
  if (rescroll || !cover) {
    for (const block of ["center", "end", "start", "center"] as const) {
      faceOf(element).scrollIntoView({ block, inline: block === "center" ? "nearest" : block, behavior: "instant" });
      forget();
      if (look().points.length > 0) return { points: [], scrolled: true };
    }
  }
  const face = faceOf(element);
  const clear = () => look().points.length > 0;
  if (rescroll && scrollClear(face, () => centre(rectOf(face)), clear)) return { points: [], scrolled: true };
  const over = cover ?? look().cover;
  if (!over) throw new Refused("hidden", "it cannot be scrolled into view", true);
  throw new Refused(
    "covered",
    within(element, over) ? "it takes no pointer events" : `${mention(over)} would receive the input`,
    true,
  );
}

export interface PassRequest {
  frame: string;
  points: Point[];
  waited: number;
  rescroll: boolean;
}

/** Carries points from a frame's viewport into ours, and keeps those at which the frame is on top. */
export async function passThrough({ frame, points, waited, rescroll }: PassRequest): Promise<Aim> {
  const owner = ownerOf(frame);
  if (!owner?.isConnected) throw new Refused("stale", "its frame is gone");
  if (inert(owner)) throw new Refused("covered", "its frame is inert, as all is behind a modal dialog", true);
  if (!placeOf(owner).reachable) throw new Refused("hidden", "its frame is not visible", true);
  await requireAtRest(owner, waited);
  const ours = points.map((point) => fromFrame(owner, point));
  const open = ours.filter(({ x, y }) => elementAt(x, y) === owner);
  if (open.length > 0) return { points: open };
  const best = ours[0] as Point;
  const cover = elementAt(best.x, best.y);
  const where = () => fromFrame(owner, points[0] as Point);
  const clear = () => elementAt(where().x, where().y) === owner;
  if ((rescroll || !cover) && scrollClear(owner, where, clear)) return { points: [], scrolled: true };
  throw new Refused(
    cover ? "covered" : "hidden",
    cover ? `${mention(cover)} would receive the input` : "it cannot be scrolled into view",
    true,
  );
}
