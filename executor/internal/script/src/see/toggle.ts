// Switches, boxes and stars that are only drawn.

import { area, centre, rectOf, styleOf } from "../dom/layout";
import { isToggle } from "../dom/role";
import { childrenOf } from "../dom/tree";
import { looksClickable } from "../read/clickable";
import { CHECK_MARK, ligatureOf } from "./glyphs";
import { joined, linesIn } from "./lines";
import type { Look } from "./look";
import { markedState, marksOf } from "./marks";
import { alphaOf, filled, framed, heightOf, ornamentsOf, px, rounded, widthOf } from "./paint";

const STATE_WORDS = /^((on|off|yes|no|开|关|是|否|开启|关闭|i|o) ?){0,2}$/i;

/** The element and what it holds, a few levels down. */
function partsOf(element: Element): Element[] {
  const parts = [element];
  for (const part of parts) if (parts.length < 12 && part.localName !== "svg") parts.push(...childrenOf(part));
  return parts.slice(0, 16);
}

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

function stated(parts: Element[]): boolean | undefined {
  const input = parts.find(isToggle);
  if (input) return input.checked;
  const states = parts.slice(0, 4).map(markedState);
  // A switch may hold a caption for each state, and have classes for both.
  return states[0] ?? (states.includes(true) === states.includes(false) ? undefined : states.includes(true));
}

function drawnSwitch(element: Element, parts: Element[]): Look | undefined {
  for (const track of parts) {
    const place = knobPlace(track, parts);
    if (place === undefined || Math.abs(place - 0.5) > 0.45 || !STATE_WORDS.test(joined(linesIn(track)))) continue;
    const moving = element.getAnimations({ subtree: true }).some(({ playState }) => playState === "running");
    const clear = !moving && Math.abs(place - 0.5) > 0.08;
    if (!clear && !moving && stated(parts) === undefined && !/\b(switch|toggle)\b/.test(marksOf(element))) continue;
    const drawn = clear ? place > 0.5 === (styleOf(track).direction === "ltr") : undefined;
    const said = stated(parts);
    const agree = drawn === undefined || said === undefined || drawn === said;
    return { role: "switch", tick: (agree ? (said ?? drawn) : undefined) ?? "unknown", face: track };
  }
  return undefined;
}

function shows(style: CSSStyleDeclaration): boolean {
  const flat =
    style.transform !== "none" && !new DOMMatrix(style.transform).inverse().a && !new DOMMatrix(style.transform).b;
  return (
    style.visibility === "visible" &&
    style.opacity !== "0" &&
    !flat &&
    px(style.scale || "1") + Number(style.scale === "none") > 0
  );
}

/** Whether a box has a mark in it; undefined where only its colour could tell. */
function holdsMark(box: Element): boolean | undefined {
  const style = styleOf(box);
  const marks = partsOf(box)
    .slice(1)
    .filter(
      (part) => area(rectOf(part)) > 4 && part.checkVisibility({ opacityProperty: true, visibilityProperty: true }),
    );
  const lettered = CHECK_MARK.test(box.textContent ?? "") && (box.childElementCount === 0 || marks.length > 0);
  const ink = styleOf(marks[0] ?? box).color;
  const blank = !filled(style) || style.backgroundColor === "rgb(255, 255, 255)";
  if (lettered) return alphaOf(ink) > 0.5 && ink !== style.backgroundColor && !(blank && ink === "rgb(255, 255, 255)");
  if (marks.length > 0 || ornamentsOf(box).some(shows)) return undefined;
  return blank ? false : undefined;
}

function drawnBox(element: Element, parts: Element[]): Look | undefined {
  const marks = parts.map(marksOf).join(" ");
  const called = /\b(check-?box|radio|tick-?box|cb)\b|\b\w+-check(?= |$)/.test(
    marks.replace(/\b(fa|bi|mdi|icon|lucide)-\S+/g, ""),
  );
  const box = parts.find((part) => {
    const rect = rectOf(part);
    const [width, height] = [widthOf(rect), heightOf(rect)];
    return height >= 10 && height <= 28 && Math.abs(width - height) <= 2 && linesIn(part).length === 0 && framed(part);
  });
  const input = parts.find(isToggle);
  if (!box && !(called && (input || /\b(check-?box|radio)(?= |$)/.test(marksOf(element))))) return undefined;
  const drawn = box && holdsMark(box);
  // Nothing but an empty frame, or one with a check mark, is a box without being called one.
  if (!called && (drawn === undefined || (box === element && element.localName === "button" && drawn)))
    return undefined;
  if (!called && box?.textContent?.trim() && !CHECK_MARK.test(box.textContent)) return undefined;
  const round =
    box !== undefined && box !== element && rounded(styleOf(box), heightOf(rectOf(box))) && !/check/.test(marks);
  const radio = input ? input.type === "radio" : /\bradio\b/.test(marks) || round;
  if (/\b(indeterminate|mixed|partial)(?= |$)/.test(marks)) return { role: "checkbox", tick: "mixed" };
  return { role: radio ? "radio" : "checkbox", tick: stated(parts) ?? drawn ?? "unknown", face: box };
}

const PAIRED_GLYPHS: [RegExp, boolean][] = [
  [/^[★♥❤☑⚑]|\b(star|heart|bookmark|pin|flag)-fill(ed)?\b/, true],
  [/^[☆♡☐⚐]|\b(star|favorite|bookmark|heart)[-_](border|outline|o|empty)\b/, false],
];
const KEPT = /(?<!\b(?:un|not)-)\b(starred|marked|liked|pinned|flagged|favou?rited|bookmarked)(?= |$)/;

/** A star or a flag: an icon with two states, one of which its glyph, its class or its like in another row shows. */
function twoStateIcon(element: Element): Look | undefined {
  const first = element.firstElementChild;
  const picture = `${ligatureOf(first ?? element) || element.textContent?.trim()} ${marksOf(first)}`;
  const drawn = PAIRED_GLYPHS.find(([glyph]) => glyph.test(picture))?.[1];
  // A row of stars is a rating.
  const beside = [element.previousElementSibling, element.nextElementSibling];
  if (drawn !== undefined && beside.some((each) => /^[★☆]/.test(each?.textContent?.trim() ?? ""))) return undefined;
  if (KEPT.test(marksOf(element))) return { tick: true };
  const name = element.classList[0];
  // A page may draw both states with one glyph, and tell them apart by colour.
  const others = name && element.classList.length === 1 ? document.getElementsByClassName(name) : [];
  for (let i = 0; i < Math.min(others.length, 100); i++) if (KEPT.test(marksOf(others[i]))) return { tick: false };
  const lit = markedState(element);
  return drawn === undefined
    ? undefined
    : { tick: lit ?? (drawn && !/-fill/.test(picture) && !filledAlone(element) ? "unknown" : drawn) };
}

/** Whether a filled glyph means "on": the page also has the hollow one. */
function filledAlone(element: Element): boolean {
  const others = element.classList[0] ? [...document.getElementsByClassName(element.classList[0])] : [];
  return others.slice(0, 100).some((other) => /^[☆♡☐⚐]/.test(other.textContent?.trim() ?? ""));
}

/** The toggle that an element is drawn as, alone or with its label inside it. */
export function drawnToggle(element: Element): Look | undefined {
  const lines = linesIn(element);
  const wordless = STATE_WORDS.test(joined(lines));
  if (!wordless && (lines.length > 2 || element.childElementCount === 0 || element.localName === "tr"))
    return undefined;
  const parts = partsOf(element);
  // A row with a toggle of its own is not that toggle.
  const working = (part: Element) =>
    part !== element &&
    part.localName !== "svg" &&
    (part.matches("a[href], button, select, [role], input:not([type=checkbox], [type=radio])") ||
      (!wordless && linesIn(part).length === 0 && looksClickable(part, false)));
  if (parts.some(working)) return undefined;
  return (
    drawnSwitch(element, parts) ?? drawnBox(element, parts) ?? (lines.length === 0 ? twoStateIcon(element) : undefined)
  );
}
