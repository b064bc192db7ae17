// Where a drawn slider is gripped, and along which line it moves.

import { exposure, reaches } from "../dom/hit";
import { centre, type Point, type Rect, rectOf, styleOf } from "../dom/layout";
import { isPage } from "../dom/name";
import { closest, elementAt, parentOf } from "../dom/tree";
import { Refused } from "./refusal";

/** How many times longer than thick a track is, and than its handle. */
const LONG = 3;

export interface Track {
  grip: Point;
  /** Where the lowest and the highest value seem to lie. */
  low: Point;
  high: Point;
}

const size = ({ left, right, top, bottom }: Rect) => ({ x: right - left, y: bottom - top });

function axisOf(element: Element): "x" | "y" | undefined {
  const { x, y } = size(rectOf(element));
  return x >= LONG * y ? "x" : y >= LONG * x ? "y" : undefined;
}

/** How far along its scale a slider says that it stands. */
function fractionOf(slider: Element): number {
  const [now, least, most] = ["now", "min", "max"].map((which) =>
    Number(slider.getAttribute(`aria-value${which}`) ?? Number.NaN),
  );
  const fraction = ((now as number) - (least || 0)) / ((Number.isNaN(most) ? 100 : (most as number)) - (least || 0));
  return Number.isFinite(fraction) ? Math.min(1, Math.max(0, fraction)) : 0;
}

/** The role is on the track or on the handle. */
export function trackOf(slider: Element): Track {
  const own = size(rectOf(slider));
  const carries = (each: Element) => {
    const axis = axisOf(each);
    return axis !== undefined && !isPage(each) && size(rectOf(each))[axis] >= LONG * own[axis];
  };
  // A handle may be a thin bar across its track.
  const track = axisOf(slider) && Math.max(own.x, own.y) > 50 ? slider : closest(parentOf(slider), carries);
  const axis = track && axisOf(track);
  if (!track || !axis) throw new Refused("wrong_kind", "it has no track to be moved along");
  const knob =
    track === slider
      ? [...slider.querySelectorAll("*")].findLast((each) => isKnob(each, size(rectOf(track))[axis]))
      : slider;
  const { left, right, top, bottom } = rectOf(track);
  const middle = centre(rectOf(knob ?? slider));
  const ends = axis === "x" ? [left, right] : [bottom, top];
  if (axis === "x" && styleOf(track).direction === "rtl") ends.reverse();
  let [low, high] = ends as [number, number];
  const along = (from: number, to: number) => from + (to - from) * fractionOf(slider);
  if (knob && Math.abs(along(high, low) - middle[axis]) + 2 < Math.abs(along(low, high) - middle[axis]))
    [low, high] = [high, low];
  const inside = Math.min(Math.max(along(low, high), Math.min(low, high) + 1), Math.max(low, high) - 1);
  const wanted = knob ? middle : { ...middle, [axis]: inside };
  const grip = reaches(elementAt(wanted.x, wanted.y), slider) ? wanted : exposure(slider, 1, true).points[0];
  if (!grip) throw new Refused("covered", "the pointer does not reach it", true);
  return { grip, low: { ...grip, [axis]: low }, high: { ...grip, [axis]: high } };
}

function isKnob(element: Element, length: number): boolean {
  const { x, y } = size(rectOf(element));
  return (
    Math.min(x, y) >= 6 &&
    Math.max(x, y) < length / LONG &&
    /thumb|handle|knob|grip/i.test(`${element.id} ${element.getAttribute("class")}`)
  );
}
