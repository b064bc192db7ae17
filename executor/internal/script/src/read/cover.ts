// Blacks out texts for a screenshot. The executor says which: a secret's value is never sent here.

import { ANSWER, QUESTION } from "../canvas-channel";
import { ownerOf } from "../dom/frames";
import { UNSPOKEN } from "../dom/strings";
import { allRoots, childNodesOf, isElement, isText } from "../dom/tree";

/** A text, and the text node or the element that draws it. */
type Drawn = { node: Text | Element; text: string };
type Patch = { text: number; from: number; to: number };

const NAME = "saccade-cover";
const BLACK = { filter: "brightness(0)", "background-color": "#000", "background-clip": "border-box" };

let drawn: Drawn[] = [];
/** What each node said when it was covered. */
const covered = new Map<Node, Set<string>>();
let undo: (() => void)[] = [];
let sheet: CSSStyleSheet | undefined;

function writtenOn(canvas: HTMLCanvasElement): string[] {
  let texts: string[] = [];
  const hear = (event: Event) => {
    texts = JSON.parse((event as CustomEvent<string>).detail);
  };
  canvas.addEventListener(ANSWER, hear);
  canvas.dispatchEvent(new CustomEvent(QUESTION));
  canvas.removeEventListener(ANSWER, hear);
  return texts;
}

/** What an element draws that is in no text node of the page. */
function ownTexts(element: Element): string[] {
  const generated = ["::before", "::after"].map((part) => getComputedStyle(element, part).content);
  const texts = generated.filter((content) => content.includes('"'));
  if (element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement) {
    if (!/^(password|hidden|checkbox|radio)$/.test(element.type)) texts.push(element.value);
    if (element.value === "") texts.push(element.placeholder);
  }
  if (element instanceof HTMLSelectElement) texts.push(...[...element.options].map((option) => option.label));
  if (element instanceof HTMLCanvasElement) texts.push(...writtenOn(element));
  if (element instanceof HTMLImageElement && element.naturalWidth === 0) texts.push(element.alt);
  return texts;
}

/** Lists the document's texts in order, the text nodes first, so that one split over several can be found. */
export function drawnTexts(): string[] {
  const nodes: Drawn[] = [];
  const others: Drawn[] = [];
  const visit = (node: Node) => {
    if (isText(node)) nodes.push({ node, text: node.data });
    if (!isElement(node) || (UNSPOKEN.has(node.localName) && !node.checkVisibility())) return;
    for (const text of ownTexts(node)) others.push({ node, text });
    for (const child of childNodesOf(node)) visit(child);
  };
  if (document.documentElement) visit(document.documentElement);
  drawn = [...nodes, ...others].filter(({ text }) => text.trim() !== "");
  return drawn.map(({ text }) => text.toWellFormed());
}

function restyle(element: Element, styles: Record<string, string>): void {
  const { style } = element as HTMLElement;
  const unstyled = !element.hasAttribute("style");
  undo.push(() => {
    if (unstyled && !element.getAttribute("style")) element.removeAttribute("style");
  });
  for (const [name, value] of Object.entries({ "transition-property": "none", ...styles })) {
    const [old, priority] = [style.getPropertyValue(name), style.getPropertyPriority(name)];
    style.setProperty(name, value, "important");
    undo.push(() => style.setProperty(name, old, priority));
  }
}

function highlight(): Highlight {
  let marks = CSS.highlights.get(NAME);
  if (!marks) {
    marks = new Highlight();
    marks.priority = 2 ** 31 - 1;
    CSS.highlights.set(NAME, marks);
    undo.push(() => CSS.highlights.delete(NAME));
  }
  return marks;
}

/** Gives every root the highlight's style, in a way that a page's security policy allows. */
function styleRoots(): void {
  if (!sheet) {
    sheet = new CSSStyleSheet();
    sheet.replaceSync(`::highlight(${NAME}){color:#000!important;background-color:#000!important}`);
  }
  for (const root of allRoots().filter((each) => !each.adoptedStyleSheets.includes(sheet as CSSStyleSheet))) {
    root.adoptedStyleSheets = [...root.adoptedStyleSheets, sheet];
    undo.push(() => {
      root.adoptedStyleSheets = root.adoptedStyleSheets.filter((each) => each !== sheet);
    });
  }
}

function blackOut(node: Text | Element, { from, to }: Patch): void {
  const element = isText(node) ? (node.parentElement ?? (node.parentNode as ShadowRoot | null)?.host) : node;
  if (!element) return;
  const style = getComputedStyle(element);
  // A highlight covers the letters in their plain colour, but not their shadow, their outline or a selection.
  const plain =
    style.textShadow === "none" &&
    style.webkitTextFillColor === style.color &&
    style.webkitTextStrokeWidth === "0px" &&
    !(getSelection()?.type === "Range" && getSelection()?.containsNode(node, true));
  if (!(element instanceof HTMLElement)) restyle(element, { opacity: "0" });
  else if (isText(node) && plain)
    highlight().add(new StaticRange({ startContainer: node, startOffset: from, endContainer: node, endOffset: to }));
  else if (isText(node) || !element.matches("input, textarea, select, img, canvas")) restyle(element, { opacity: "0" });
  else restyle(element, BLACK);
}

/** Covers parts of the texts that were last listed, and reports whether any was bare. */
export function cover(patches: Patch[]): boolean {
  const bare = patches.filter(({ text }) => {
    const { node, text: said } = drawn[text] as Drawn;
    return !covered.get(node)?.has(said);
  });
  if (bare.length > 0) styleRoots();
  for (const patch of bare) {
    const { node, text } = drawn[patch.text] as Drawn;
    blackOut(node, patch);
    covered.set(node, (covered.get(node) ?? new Set<string>()).add(text));
  }
  return bare.length > 0;
}

/** Covers a whole frame, and reports whether it was bare. One that cannot be found stays so. */
export function coverFrame({ frame }: { frame: string }): boolean {
  const owner = ownerOf(frame);
  if (!owner) return true;
  if (covered.has(owner)) return false;
  restyle(owner, BLACK);
  covered.set(owner, new Set());
  return true;
}

export function uncover(): void {
  for (const step of undo.reverse()) step();
  [undo, drawn] = [[], []];
  covered.clear();
}
