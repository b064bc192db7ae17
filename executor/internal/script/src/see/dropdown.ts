// Dropdowns that are only drawn: a box that shows a choice, and the list that it opens.

import { floats, rectOf, rendered, styleOf } from "../dom/layout";
import { memo } from "../dom/memo";
import { spokenText } from "../dom/name";
import { controlRole, takesText } from "../dom/role";
import { fold, hasWords, UNSPOKEN } from "../dom/strings";
import { childNodesOf, childrenOf, isText, parentOf } from "../dom/tree";
import { CARET, ligatureOf, withoutPictures } from "./glyphs";
import { labelBeside } from "./label";
import { joined, type Line, linesIn } from "./lines";
import type { Look } from "./look";
import { markedState, marksOf } from "./marks";
import { framed, hasEdge, heightOf, level, ornamentsOf, px, widthOf } from "./paint";
import { shapeOf } from "./shape";

const LIST = /\b(menu|options|list|listbox|dropdown|popup|popover|choices|results|suggestions|items|drop)\b/;
const CHOOSER = /\b(select\d?|combo|combobox|picker|chooser|selector|selection|selectbox|multiselect)\b/;
const PROMPT = /^(-+ ?)?(select|choose|pick|please (select|choose))\b|^请?选择/i;
const NO_CHOICE = /\b(header|heading|divider|separator|group-(label|title)|empty|no-results?|search)(?= |$)/;

const worded = (element: Element) => !UNSPOKEN.has(element.localName) && hasWords(element.textContent ?? "");

/** The entries of a list, drawn or not: its first run of like boxes, through any groups that they stand in. */
export function entriesOf(list: Element, depth = 0): Element[] {
  const parts = childrenOf(list).filter((part) => worded(part) && !NO_CHOICE.test(marksOf(part)));
  return parts.flatMap((part) => {
    const inner = childrenOf(part).filter(worded);
    const marks = marksOf(part);
    const entry =
      controlRole(part) !== "" ||
      /\b(item|option|choice|entry|result)(?= |$)/.test(marks) ||
      part.hasAttribute("data-value");
    const holds =
      parts.length === 1 ||
      /^(ul|ol|menu)$/.test(part.localName) ||
      /\b(group|list|items|options|section)\b/.test(marks) ||
      part.querySelector("ul, ol") !== null;
    const wraps = inner.length > 0 && !(entry && controlRole(part) !== "listbox") && holds && depth < 8;
    return wraps ? entriesOf(part, depth + 1) : part;
  });
}

/** Whether it holds things to press, one under another, and nothing else. */
function stacksChoices(box: Element): boolean {
  const parts = childrenOf(box);
  const pressed = parts.every((part) => worded(part) && styleOf(part).cursor === "pointer");
  return pressed && !level(rectOf(parts[0] as Element), rectOf(parts.at(-1) as Element));
}

function isList(element: Element): boolean {
  const floating = element.childElementCount > 0 && floats(element);
  if (element.childElementCount === 0 || (!floating && rendered(element)) || controlRole(element) === "combobox")
    return false;
  const marks = marksOf(element);
  // A question with its buttons is no list, nor is a hint.
  if (element.matches("dialog, [role*=dialog], [role=tooltip]") || /\b(modal|dialog|confirm|tooltip)\b/.test(marks))
    return false;
  if (childNodesOf(element).some((node) => isText(node) && hasWords(node.data))) return false;
  const called = LIST.test(`${marks} ${element.getAttribute("role")}`) || element.localName === "ul";
  if (floating) return called || (element.childElementCount > 1 && (!rendered(element) || stacksChoices(element)));
  return called && /\b(dropdown|select|options|choices)\b/.test(marks);
}

/** The list that lies in a control or just after it. */
export const listOf = memo((control: Element): Element | undefined => {
  const inside = childrenOf(control).find(isList);
  if (inside) return inside;
  for (let box: Element | null = control, up = 0; box && up < 3; box = parentOf(box), up++) {
    // An arrow may stand between them or, in a box that is called a dropdown, the choice.
    const between = (each: Element) =>
      !isList(each) && !controlRole(each) && (!worded(each) || CHOOSER.test(marksOf(parentOf(each))));
    let next = box.nextElementSibling;
    for (let n = 0; next && n < 2 && between(next); n++) next = next.nextElementSibling;
    if (next) return isList(next) ? next : undefined;
    if (box.previousElementSibling && controlRole(box.previousElementSibling)) return undefined;
  }
  return undefined;
});

/** The lines that a dropdown draws itself, without its list, its prompt and a label that it holds. */
function shownLines(box: Element): Line[] {
  const list = childrenOf(box).find(isList);
  return linesIn(box).filter(
    ({ holder }) => !list?.contains(holder) && holder.closest("label, legend") === box.closest("label, legend"),
  );
}

function isCaret(part: Element): boolean {
  const called = `${marksOf(part)} ${ligatureOf(part)} ${part.getAttribute("data-icon")} ${part.querySelector(":scope > use")?.getAttribute("href")}`;
  if (
    /(chevron|caret|arrow|angle|triangle)[-_]?(drop[-_])?down|expand_more|unfold_more|chevrons?-up-down|\bcaret\b(?!-(right|left))|\b(dropdown|select)-(arrow|icon|chevron|indicator)/.test(
      called,
    )
  )
    return true;
  if (part.localName === "svg") return shapeOf(part) === "down";
  return !worded(part) && (isTriangle(styleOf(part)) || ornamentsOf(part).some(drawsCaret));
}

function isTriangle(style: CSSStyleDeclaration): boolean {
  return hasEdge(style, "top") && px(style.borderLeftWidth) >= 3 && !hasEdge(style, "left");
}

function drawsCaret(ornament: CSSStyleDeclaration): boolean {
  const chevron = hasEdge(ornament, "bottom") && !hasEdge(ornament, "top") && new DOMMatrix(ornament.transform).b !== 0;
  return CARET.test(ornament.content.slice(1, -1).trim()) || isTriangle(ornament) || chevron;
}

function hasCaret(box: Element): boolean {
  const list = childrenOf(box).find(isList);
  const parts = childrenOf(box).filter((part) => part !== list);
  if (CARET.test(fold(list ? parts.map((part) => part.textContent).join("") : (box.textContent ?? "")))) return true;
  const { left, right } = rectOf(box);
  for (const part of parts) if (parts.length < 8 && part.localName !== "svg") parts.push(...childrenOf(part));
  const atTheEnd = (part: Element) => rectOf(part).left > (left + right) / 2 === (styleOf(box).direction === "ltr");
  return parts.some((part) => atTheEnd(part) && isCaret(part)) || ornamentsOf(box).some(drawsCaret);
}

/** The boxes that were once seen to be dropdowns. A prompt that gave one away goes with the first choice. */
const seen = new WeakSet<Element>();

export function entryLabel(entry: Element): string {
  return withoutPictures(spokenText(entry));
}

export function isMarkedEntry(entry: Element): boolean {
  return (
    entry.matches("[aria-selected=true], [aria-checked=true]") ||
    /\b(selected|checked|chosen)(?= |$)/.test(marksOf(entry))
  );
}

const LEADS_AWAY = "a[href]:not([href^='#'], [href^=javascript])";

/** Whether a box is drawn as a field is: framed, with its words at the start and room after them. */
function fieldLike(box: Element, [line, ...others]: Line[]): boolean {
  if (!line || others.length > 0 || !framed(box) || widthOf(rectOf(box)) < 2 * heightOf(rectOf(box))) return false;
  return styleOf(line.holder).textAlign !== "center" || styleOf(box).justifyContent === "space-between";
}

/** Whether a box shows a choice, and not a command. */
function showsAChoice(box: Element, lines: Line[], entries: Element[]): boolean {
  const shown = joined(lines);
  const native = box.localName === "button" || box.localName === "a";
  const echo = entries.length > 1 ? entries.find((entry) => entryLabel(entry) === shown) : undefined;
  // A button may repeat its own command at the head of its menu.
  const commands = native && echo === entries[0] && !echo?.hasAttribute("data-value");
  if ((echo && !commands) || (entries.length > 1 && entries.some(isMarkedEntry))) return true;
  const label = () => {
    const { text, holder } = labelBeside(box);
    return text !== "" && !holder?.matches("h1, h2, h3, :has(h1, h2, h3)");
  };
  const prompts = PROMPT.test(shown);
  if (!hasCaret(box)) {
    const plain = !native && fieldLike(box, lines);
    return (
      (prompts && (entries.length > 0 || (plain && !/\b(all|files?|none)$/i.test(shown)))) ||
      (plain && calledChooser(box) && label())
    );
  }
  const menu = box.matches(
    "[aria-haspopup=menu], [aria-haspopup=true], [data-toggle=dropdown], [data-bs-toggle=dropdown]",
  );
  if (prefixOf(box) && !menu) return true;
  return prompts || calledChooser(box) || entries.some(markedState) || (!menu && fieldLike(box, lines) && label());
}

function calledChooser(box: Element): boolean {
  const marks = `${marksOf(box)} ${marksOf(parentOf(box))}`;
  return CHOOSER.test(marks) && !/\b(all|row)\b/.test(marks);
}

/** A box of one line that opens a list: a dropdown if it shows the choice, and else a menu's button. */
export function drawnDropdown(box: Element): Look | undefined {
  const list = listOf(box);
  const known = seen.has(box) || box.getAttribute("aria-haspopup") === "listbox";
  const native = box.localName === "button" || box.localName === "a";
  if (native && !known && !list && !box.firstElementChild && !CARET.test(box.textContent ?? "")) return undefined;
  const lines = shownLines(box);
  if ((lines.length === 0 && !known) || lines.length > 6 || heightOf(rectOf(box)) > 72) return undefined;
  if ([...box.querySelectorAll("input:not([type=hidden]), button")].some((each) => !list?.contains(each)))
    return undefined;
  const entries = list ? entriesOf(list) : [];
  if (entries.length > 0 && entries.every((entry) => entry.matches(LEADS_AWAY) || entry.querySelector(LEADS_AWAY)))
    return undefined;
  if (known || showsAChoice(box, lines, entries)) {
    seen.add(box);
    return { role: "combobox", expanded: list && isOpen(list), list };
  }
  return list && entries.length > 0 && hasCaret(box)
    ? { role: native ? undefined : "button", expanded: isOpen(list) }
    : undefined;
}

function isOpen(list: Element): boolean {
  return rendered(list) && styleOf(list).opacity !== "0" && heightOf(rectOf(list)) > 2;
}

/** A text field with a list of its own to pick from. */
export function suggestingField(field: Element): Look | undefined {
  const list = field.matches("input:is(:not([type]), [type=text], [type=search])") ? listOf(field) : undefined;
  if (!list || entriesOf(list).length === 0 || list.querySelector("input, table")) return undefined;
  return LIST.test(marksOf(list)) || calledChooser(list)
    ? { role: "combobox", expanded: isOpen(list), list }
    : undefined;
}

/** The box that is drawn around the small field of a combo box, and shows the choice beside it. */
export const frameOf = memo((field: Element): Element | undefined => {
  if (!takesText(field) || (field.role !== "combobox" && !suggestingField(field)) || framed(field)) return undefined;
  for (let box = parentOf(field), up = 0; box && up < 5; box = parentOf(box), up++) {
    if (heightOf(rectOf(box)) > 120 || box.querySelectorAll("input:not([type=hidden])").length > 1) return undefined;
    if (framed(box)) return box;
  }
  return undefined;
});

/** The choice that a dropdown shows; "" while it shows its prompt. */
export function shownChoice(box: Element): string {
  const isPrompt = ({ holder }: Line) =>
    /(^| )(default|(\S+-)?placeholder)(?= |$)/.test(
      `${marksOf(holder)} ${holder.closest("[data-placeholder]") ? "placeholder" : ""}`,
    ) && holder.childElementCount === 0;
  const shown = shownLines(box)
    .flatMap((line, i, all) =>
      isPrompt(line) || (i === 0 && all.length > 1 && line.text.endsWith(":")) ? [] : line.text,
    )
    .join(", ");
  return PROMPT.test(shown) ? "" : shown;
}

export function shownWords(box: Element): string {
  return joined(shownLines(box));
}

/** The label that a dropdown shows before its choice, as in "Sort: Newest". */
export function prefixOf(box: Element): string {
  return /^(\p{L}[\p{L} ]{1,23})(: |：)\S/u.exec(shownWords(box))?.[1] ?? "";
}
