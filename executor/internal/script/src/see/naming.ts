// What a person calls a control: what its markup says or, where that is silent, what stands on it or beside it.

import { area, rectOf } from "../dom/layout";
import { isField, nameOf, spokenText, statedName } from "../dom/name";
import { controlRole, isToggle, takesText } from "../dom/role";
import { attribute, fold, hasWords } from "../dom/strings";
import { closest, hostOf, parentOf } from "../dom/tree";
import { prefixOf, shownWords } from "./dropdown";
import { iconHint, iconName } from "./icon";
import { type Label, labelBeside, labelIn, labelOfTick, NO_LABEL } from "./label";
import { joined, linesIn, unpressedLines } from "./lines";
import { lookOf, seenRole } from "./look";
import { isTitled, ownTitleOf } from "./title";

/** The forms of dates and times, such as DD/MM/YYYY or hh:mm. */
export const FORMAT =
  /\b(?:(?:[dtj]{1,2}|m{1,4}|y{4})[-/. ](?:m{1,4}|dd?)[-/., ]+(?:[yja]{2,4}|dd?)(?:[ T]hh:mm(?::ss)?)?|mm ?\/ ?y{2,4}|hh:mm(?::ss)?)\b/i;

/** A placeholder such as "you@example.org" or "Select…" shows or prompts, and names nothing. */
const EXAMPLE =
  /^(e\.?g\b|ex[.:]|example|例)|^\S+[@/]\S+$|^[^\p{L}]+$|^((please )?(select|choose|enter|input)|请(选择|输入))[ .…]*$/iu;

export const TOOLTIPS = [
  "title",
  "data-tooltip",
  "data-tip",
  "data-title",
  "data-original-title",
  "data-bs-original-title",
];

function componentName(element: Element): string {
  const host = hostOf(element);
  return host ? statedName(host) || attribute(host, "label") || attribute(host, "title") : "";
}

/** A chart's text is its content, which a tooltip adds to. An SVG that only draws a button is named by it. */
function isChart(element: Element): boolean {
  if (element.localName !== "svg" || controlRole(element) || element.querySelectorAll("*").length <= 3) return false;
  const { left, top, right, bottom } = rectOf(element);
  return Math.min(right - left, bottom - top) >= 100;
}

/** Whether it shows a choice where a button would show its name. */
export function showsChoice(element: Element): boolean {
  return seenRole(element) === "combobox" && !takesText(element) && !(element instanceof HTMLSelectElement);
}

/** The words around a control that holds a value or a state. */
export function labelOf(element: Element): Label {
  if (isField(element) || showsChoice(element) || seenRole(element) === "slider" || element.matches("input[type=file]"))
    return labelBeside(element);
  if (!isToggle(element) && !/^(checkbox|radio|switch)$/.test(seenRole(element))) return NO_LABEL;
  const { face } = lookOf(element);
  const holdsWords = joined(linesIn(element)) !== (face ? joined(linesIn(face)) : "");
  return holdsWords ? labelIn(element) : labelOfTick(element);
}

/** A library may name a dropdown by the choice that it shows, or by its label and that choice. */
function dropdownName(element: Element): string {
  const [stated, shown] = [statedName(element), shownWords(element)];
  const echoes = shown !== "" && stated.endsWith(shown) && element.hasAttribute("aria-labelledby");
  const inside = [...element.children].find((child) => child.localName === "label");
  const title = attribute(element, "title");
  return (
    (echoes ? fold(stated.slice(0, -shown.length)) : stated) ||
    (inside && spokenText(inside)) ||
    labelOf(element).text ||
    (title !== shown && title) ||
    componentName(element) ||
    prefixOf(element) ||
    shown
  );
}

function fieldName(field: Element): string {
  const stated = statedName(field) || attribute(field, "title") || componentName(field);
  if (stated) return stated;
  const prompts = ["placeholder", "aria-placeholder", "data-placeholder"].map((each) => attribute(field, each));
  const placeholder = prompts.find(Boolean) ?? "";
  const format = FORMAT.exec(placeholder)?.[0];
  const { text, firm } = labelOf(field);
  if (text && (firm || format || !placeholder || EXAMPLE.test(placeholder))) return text;
  return format === placeholder ? "" : placeholder;
}

/** A box in a table's head, or at the start of a row that opens, picks rows and says nothing of itself. */
function pickerName(box: Element): string {
  if (seenRole(box) !== "checkbox") return "";
  const head = box.closest("th, thead td, [role=columnheader]");
  if (head) return linesIn(head).length === 0 && head.closest("tbody") === null ? "Select all" : "";
  if (labelOf(box).text) return "";
  const row = closest(parentOf(box), (each) => linesIn(each).length > 0);
  return row &&
    linesIn(row).length > 2 &&
    rectOf(box).left - rectOf(row).left < 40 &&
    area(rectOf(row)) < 100 * innerWidth
    ? "Select"
    : "";
}

/** The words on a control. A row or a card goes by its title, and no box by the buttons that it holds. */
function ownWords(element: Element, role: string): string {
  if (element.firstElementChild === null) return spokenText(element);
  if (isChart(element)) return "";
  const box = /^(|row|option)$/.test(role);
  const title = (box || element.querySelector("h1, h2, h3, h4, h5, h6, p, div + div")) && ownTitleOf(element);
  if (title) return title.text;
  const holdsButtons = box && element.querySelector("button, [role=button]") !== null;
  return (holdsButtons && joined(unpressedLines(element))) || spokenText(element);
}

function wordlessName(element: Element, role: string, glyphs: string): string {
  // A typed sign is its own name, and among numbers a cross multiplies.
  if (/^[!-~]{1,2}$/.test(glyphs) || (glyphs === "×" && element.parentElement?.textContent?.includes("÷")))
    return glyphs;
  const icon = /^(|button|link|menuitem|tab)$/.test(role) && area(rectOf(element)) < 80 * 80;
  // The glyph of an icon with two states changes with them, and a name must not.
  const twoStates = lookOf(element).tick !== undefined && glyphs !== "";
  return (icon && (iconName(element) || (twoStates && iconHint(element)))) || (lookOf(element).face ? "" : glyphs);
}

export function seenName(element: Element): string {
  if (showsChoice(element)) return dropdownName(element);
  if (isField(element)) return fieldName(element);
  const stated = statedName(element);
  if (stated) return stated;
  const role = seenRole(element);
  const words = lookOf(element).face || role === "slider" ? "" : ownWords(element, role);
  if (hasWords(words)) return words;
  const drawnLabel = lookOf(element).face && labelOf(element).text;
  const tooltip = TOOLTIPS.map((each) => attribute(element, each)).find(Boolean) || componentName(element);
  return drawnLabel || tooltip || pickerName(element) || labelOf(element).text || wordlessName(element, role, words);
}

/** Whether its name is only our word for its icon. */
export function namedByIcon(element: Element): boolean {
  const name = nameOf(element);
  const spelled = /^\p{Lu}/u.test(name) && element.textContent?.includes(name);
  if (name === "" || spelled || isTitled(element) || statedName(element) || hasWords(spokenText(element))) return false;
  return name === wordlessName(element, seenRole(element), spokenText(element));
}
