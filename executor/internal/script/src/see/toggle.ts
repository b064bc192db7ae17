// Boxes, radio buttons, stars and sliders that are only drawn.

import { area, rectOf, styleOf } from "../dom/layout";
import { memo } from "../dom/memo";
import { isToggle } from "../dom/role";
import { childrenOf } from "../dom/tree";
import { looksClickable } from "../read/clickable";
import { CHECK_MARK, ligatureOf } from "./glyphs";
import { joined, linesIn } from "./lines";
import type { Look } from "./look";
import { markedState, marksOf } from "./marks";
import { alphaOf, filled, framed, heightOf, ornamentsOf, px, rounded, vivid, widthOf } from "./paint";
import { drawnSwitch, STATE_WORDS } from "./switch";

const WHITE = "rgb(255, 255, 255)";
const BOX = /\b(check-?box|radio|tick-?box)\b|(?<!\b(?:fa|bi|mdi|ti|ri|icon|lucide))-check(?= |$)/;
const KEPT = /(?<!\b(?:un|not)-)\b(starred|marked|liked|pinned|flagged|favou?rited|bookmarked)(?= |$)/;
const FULL = /^[★♥❤☑⚑]|\b(star|heart|bookmark|pin|flag)-fill(ed)?\b/;
const HOLLOW = /^[☆♡☐⚐]|\b(star|favorite|bookmark|heart)[-_](border|outline|o|empty)\b/;

/** The element and what it holds, a few levels down. */
function partsOf(element: Element): Element[] {
  const parts = [element];
  for (const part of parts) if (parts.length < 12 && part.localName !== "svg") parts.push(...childrenOf(part));
  return parts.slice(0, 16);
}

function stated(parts: Element[]): boolean | undefined {
  const input = parts.find(isToggle);
  if (input) return input.checked;
  const states = parts.slice(0, 4).map(markedState);
  // A switch may hold a caption for each state, and have classes for both.
  return states[0] ?? (states.includes(true) === states.includes(false) ? undefined : states.includes(true));
}

/** Some of the elements that have all of these classes. */
const kinOf = memo((classes: string): Element[] =>
  classes.trim() ? Array.prototype.slice.call(document.getElementsByClassName(classes), 0, 100) : [],
);

function shows({ visibility, opacity, scale, transform }: CSSStyleDeclaration): boolean {
  const { a, b } = new DOMMatrix(transform);
  return visibility === "visible" && opacity !== "0" && Math.hypot(a, b) > 0.1 && (scale === "none" || px(scale) > 0.1);
}

/** The frames that were seen empty. Whatever comes to stand in one, or in its like, is its mark. */
const seenEmpty = new WeakSet<Element>();

/** Whether a drawing shows as a check mark; undefined for a dash. */
function strokeShows(svg: Element, stands: (ink: string) => boolean): boolean | undefined {
  const line = svg.querySelector("path, polyline") ?? svg;
  const { stroke, fill, strokeDasharray, strokeDashoffset } = styleOf(line);
  if (!stands(stroke === "none" ? fill : stroke) || (strokeDasharray !== "none" && px(strokeDashoffset) !== 0))
    return false;
  return heightOf(rectOf(line)) > 0.3 * widthOf(rectOf(line)) || undefined;
}

/** Whether a small frame has something in it; undefined where only its colour could tell. */
function holdsSomething(box: Element): boolean | undefined {
  const style = styleOf(box);
  const drawn = (part: Element) =>
    area(rectOf(part)) > 4 && part.checkVisibility({ opacityProperty: true, visibilityProperty: true });
  const inside = partsOf(box).slice(1);
  const marks = inside.filter(drawn);
  const blank = !filled(style) || style.backgroundColor === WHITE;
  const stands = (ink: string) =>
    alphaOf(ink) > 0.5 && ink !== style.backgroundColor && !(blank && ink === WHITE && !darkPage(style));
  if (CHECK_MARK.test(box.textContent ?? "") && (box.childElementCount === 0 || marks.length > 0))
    return stands(styleOf(marks[0] ?? box).color);
  const ornaments = ornamentsOf(box).filter(shows);
  if (marks.length === 0 && ornaments.length === 0)
    return blank || (inside.length > 0 && !vivid(style.backgroundColor)) ? false : undefined;
  const svg = marks.find((mark) => mark.localName === "svg");
  if (svg) return strokeShows(svg, stands);
  // A halo under the pointer is larger than the frame, and a preview is faint.
  return (
    ornaments.some(
      (each) =>
        px(each.width) < widthOf(rectOf(box)) - 4 &&
        px(each.opacity) > 0.6 &&
        (filled(each) || px(each.borderBottomWidth) > 0),
    ) || undefined
  );
}

/** Whether the text is light, as it is on a dark ground. */
const darkPage = ({ color }: CSSStyleDeclaration) => /^rgb\((2\d\d, ){2}2\d\d/.test(color);

/** Whether a box has a mark in it. A picture in a frame that is never empty is an icon. */
function holdsMark(box: Element): boolean | undefined {
  const holds = holdsSomething(box);
  if (holds === false) seenEmpty.add(box);
  if (!holds || CHECK_MARK.test(box.textContent ?? "") || seenEmpty.has(box)) return holds;
  const called = BOX.test(marksOf(box)) && box.querySelector("svg") !== null && filled(styleOf(box));
  const emptyLike = (each: Element) => isSmallFrame(each) && holdsSomething(each) === false;
  return (
    called ||
    kinOf(box.classList[0] ?? "")
      .slice(0, 20)
      .some(emptyLike) ||
    undefined
  );
}

function isSmallFrame(part: Element): boolean {
  const [width, height] = [widthOf(rectOf(part)), heightOf(rectOf(part))];
  return height >= 10 && height <= 28 && Math.abs(width - height) <= 2 && linesIn(part).length === 0 && framed(part);
}

function drawnBox(element: Element, parts: Element[]): Look | undefined {
  const marks = parts.map(marksOf).join(" ");
  const [box, input] = [parts.find(isSmallFrame), parts.find(isToggle)];
  const called = BOX.test(marks);
  if (!box && !(called && (input || /\b(check-?box|radio)(?= |$)/.test(marksOf(element))))) return undefined;
  const drawn = box && holdsMark(box);
  // Without being called one, a box is an empty frame, or one with a check mark that is no button's.
  const plain = drawn === false ? !/[^\s✓✔]/.test(box?.textContent ?? "") : drawn && box?.localName !== "button";
  if (!called && !plain) return undefined;
  if (/\b(indeterminate|mixed|partial)(?= |$)/.test(marks)) return { role: "checkbox", tick: "mixed", face: box };
  const round = box && box !== element && rounded(styleOf(box), heightOf(rectOf(box))) && !/check/.test(marks);
  const radio = input ? input.type === "radio" : /\bradio\b/.test(marks) || round;
  // Its like is marked as ticked, and it is not.
  const unmarked = () => (kinOf(element.getAttribute("class") ?? "").some(markedState) ? false : undefined);
  return { role: radio ? "radio" : "checkbox", tick: stated(parts) ?? drawn ?? unmarked() ?? "unknown", face: box };
}

const LIGATURES: Record<string, Look | undefined> = {
  check_box: { role: "checkbox", tick: true },
  check_box_outline_blank: { role: "checkbox", tick: false },
  indeterminate_check_box: { role: "checkbox", tick: "mixed" },
  radio_button_checked: { role: "radio", tick: true },
  radio_button_unchecked: { role: "radio", tick: false },
  toggle_on: { role: "switch", tick: true },
  toggle_off: { role: "switch", tick: false },
};

/** A toggle that an icon font draws. A menu's entry may have the same picture for its emblem. */
function ligatureToggle(element: Element, parts: Element[]): Look | undefined {
  const face = parts.find((part) => LIGATURES[ligatureOf(part)]?.role);
  const emblem = element.closest("nav, a[href], [role=menu], [role=toolbar]") !== null;
  return face && !emblem ? { ...LIGATURES[ligatureOf(face)], face } : undefined;
}

const isKept = (icon: Element) => KEPT.test(marksOf(icon));
const anyKept = memo((classes: string) => kinOf(classes).some(isKept));

function pictureIn(icon: Element): string {
  const first = icon.firstElementChild;
  return `${ligatureOf(first ?? icon) || icon.textContent?.trim()} ${marksOf(first)}`;
}

/** A star or a flag: an icon with two states, which its class shows, or its glyph beside that of another row. */
function twoStateIcon(icon: Element): Look | undefined {
  // A row of stars is a rating.
  if (
    [icon.previousElementSibling, icon.nextElementSibling].some((each) => /^\s*[★☆]/.test(each?.textContent ?? "")) &&
    /[★☆]/.test(pictureIn(icon))
  )
    return undefined;
  const like = kinOf(icon.classList[0] ?? "");
  const [full, hollow] = [FULL.test(pictureIn(icon)), HOLLOW.test(pictureIn(icon))];
  if (isKept(icon) || ((full || hollow) && markedState(icon))) return { role: "button", tick: true };
  if (hollow || anyKept(icon.getAttribute("class") ?? "")) return { role: "button", tick: false };
  if (!full) return undefined;
  if (like.some((each) => HOLLOW.test(pictureIn(each))) || /-fill/.test(pictureIn(icon)))
    return { role: "button", tick: true };
  // One glyph may serve both states, in two colours.
  return like.some(markedState) ? { role: "button", tick: false } : undefined;
}

function isSlider(element: Element, parts: Element[]): boolean {
  const long =
    widthOf(rectOf(element)) > 4 * heightOf(rectOf(element)) ||
    heightOf(rectOf(element)) > 4 * widthOf(rectOf(element));
  return long && linesIn(element).length === 0 && /\b(slider|range)\b/.test(marksOf(element)) && parts.length > 1;
}

/** The toggle or the slider that an element is drawn as, alone or with its label inside it. */
export function drawnToggle(element: Element): Look | undefined {
  const lines = linesIn(element);
  const wordless = STATE_WORDS.test(joined(lines));
  if (!wordless && (lines.length > 2 || element.childElementCount === 0 || element.localName === "tr"))
    return undefined;
  const parts = partsOf(element);
  // A row with a toggle of its own is not that toggle.
  const works = (part: Element) =>
    part.matches(
      "a[href], button, select, [role]:not(svg, [role=img], [role=presentation]), input:not([type=checkbox], [type=radio], [type=hidden])",
    ) ||
    (!wordless && linesIn(part).length === 0 && looksClickable(part, false));
  if (parts.slice(1).some(works)) return undefined;
  if (isSlider(element, parts)) return { role: "slider" };
  return (
    drawnSwitch(element, parts, stated(parts)) ??
    (/\bslider\b/.test(marksOf(element)) ? undefined : drawnBox(element, parts)) ??
    ligatureToggle(element, parts) ??
    (lines.length === 0 ? twoStateIcon(element) : undefined)
  );
}
