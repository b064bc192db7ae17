// A switch that is only drawn: a track, with a knob at one end.

import { centre, rectOf, styleOf } from "../dom/layout";
import { joined, linesIn } from "./lines";
import type { Look } from "./look";
import { marksOf } from "./marks";
import { animationsOf, filled, framed, heightOf, ornamentsOf, px, rounded, vivid, widthOf } from "./paint";

/** All that a switch may say on its track. */
export const STATE_WORDS = /^((on|off|yes|no|开|关|是|否|开启|关闭|i|o) ?){0,2}$/i;

/** How far along the track an ornament's middle lies, if it is a knob. */
function ornamentPlace(style: CSSStyleDeclaration, track: Element): number | undefined {
  const box = rectOf(track);
  const [width, height] = [px(style.width), px(style.height)];
  if (!knobShaped(width, height, heightOf(box)) || !filled(style)) return undefined;
  const shift =
    new DOMMatrix(style.transform).e +
    (style.translate.split(" ")[0]?.endsWith("%") ? width / 100 : 1) * px(style.translate);
  const placed = style.position !== "static" ? px(style.left) : 0;
  const flows = style.position !== "absolute" && styleOf(track).display.includes("flex");
  if (flows && !/^(normal|(flex-)?start)$/.test(styleOf(track).justifyContent)) return undefined;
  return (track.clientLeft + placed + px(style.marginLeft) + shift + width / 2) / widthOf(box);
}

function knobShaped(width: number, height: number, trackHeight: number): boolean {
  return width > 0.7 * height && width < 1.4 * height && height >= 0.5 * trackHeight && height <= 1.7 * trackHeight;
}

/** Where the knob of a switch's track lies, from 0 at the left to 1; undefined for what is no track. */
function knobPlace(track: Element, parts: Element[]): number | undefined {
  const box = rectOf(track);
  const [width, height] = [widthOf(box), heightOf(box)];
  if (height < 8 || height > 44 || width < 1.4 * height || width > 3.6 * height) return undefined;
  const style = styleOf(track);
  const called = parts.some((part) => /\b(switch|toggle)\b/.test(marksOf(part)));
  if (!called && !(rounded(style, height) && (filled(style) || framed(track)))) return undefined;
  for (const part of parts) {
    const knob = rectOf(part);
    const { x, y } = centre(knob);
    const onTrack = x > box.left && x < box.right && y > box.top && y < box.bottom;
    const drawn = () => filled(styleOf(part)) || (called && /\b(knob|thumb|handle)\b/.test(marksOf(part)));
    if (onTrack && knobShaped(widthOf(knob), heightOf(knob), height) && drawn()) return (x - box.left) / width;
  }
  return ornamentsOf(track)
    .map((ornament) => ornamentPlace(ornament, track))
    .find((place) => place !== undefined);
}

/** Not every right-to-left page mirrors its switches, so there the track's colour has to agree. */
function knobSays(track: Element, place: number): boolean | undefined {
  const { direction, backgroundColor } = styleOf(track);
  if (direction === "ltr") return place > 0.5;
  return place < 0.5 === vivid(backgroundColor) ? place < 0.5 : undefined;
}

/** `said` is the state that its markup gives. Where that and the knob disagree, neither is believed. */
export function drawnSwitch(element: Element, parts: Element[], said: boolean | undefined): Look | undefined {
  for (const track of parts) {
    const place = knobPlace(track, parts);
    if (place === undefined || Math.abs(place - 0.5) > 0.45 || !STATE_WORDS.test(joined(linesIn(track)))) continue;
    const moving = animationsOf(element).some(({ playState }) => playState === "running");
    const clear = !moving && Math.abs(place - 0.5) > 0.08;
    // A picture in the middle of a pill is an icon on a button.
    if (!clear && !moving && !/\bswitch\b/.test(marksOf(element))) continue;
    const drawn = clear ? knobSays(track, place) : undefined;
    const agree = drawn === undefined || said === undefined || drawn === said;
    return { role: "switch", tick: (agree ? (said ?? drawn) : undefined) ?? "unknown", face: track };
  }
  return undefined;
}
