// The page's visible text, as blocks. The field names are those of the TextBlock message.

import { restless } from "../dom/activity";
import { frameIdOf } from "../dom/frames";
import { area, overlap, placeOf, rectOf, viewport } from "../dom/layout";
import { isEditingHost } from "../dom/role";
import { fold, UNSPOKEN } from "../dom/strings";
import { childNodesOf, isElement, isText } from "../dom/tree";
import { flag } from "./describe";
import { isHeading } from "./walk";

export interface Block {
  /** For the kind "frame", the frame's id: its own blocks belong here. */
  text: string;
  kind?: string;
  level?: number;
  position?: number;
  in_viewport?: true;
  ticking?: true;
}

export interface TextOptions {
  /** How many listed elements there are up to and including each of them. */
  positions?: Map<Element, number>;
  /** Leave out editable regions, whose text was typed and proves nothing. */
  withoutEditable?: boolean;
}

const FIELDS = new Set(["select", "textarea", "title", "canvas", "video", "audio"]);

type Kind = Pick<Block, "kind" | "level">;

export function kindOf(element: Element): Kind {
  const tag = element.localName;
  if (isHeading(element, tag))
    return { kind: "heading", level: Number(element.getAttribute("aria-level") ?? tag[1]) || 2 };
  return { kind: tag === "li" ? "item" : tag === "tr" ? "row" : tag === "pre" ? "code" : undefined };
}

export function textBlocks(scope: Element, { positions, withoutEditable }: TextOptions): Block[] {
  const blocks: Block[] = [];
  let text = "";
  let ticking = false;
  let passed = 0;
  let position = 0;
  /** How many table cells are open whose row is to stay on one line. */
  let cells = 0;

  const flush = (owner: Element, kind = kindOf(owner)) => {
    const folded = kind.kind === "code" ? text.trimEnd() : text && fold(text).replace(/^\| | \|$/g, "");
    if (folded && folded !== "|") {
      const inView = positions && overlap(rectOf(owner), viewport()) !== undefined;
      blocks.push({ text: folded, ...kind, position, in_viewport: flag(Boolean(inView)), ticking: flag(ticking) });
    }
    text = "";
    ticking = false;
    position = passed;
  };

  const add = (data: string, style: CSSStyleDeclaration, owner: Element, kind: Kind) => {
    if (!/\S/.test(data)) text += data;
    else if (style.getPropertyValue("-webkit-text-security") !== "none") text += "•••";
    else if (cells > 0 || kind.kind === "code" || !data.includes("\n") || style.whiteSpaceCollapse === "collapse")
      text += data;
    else {
      for (const [i, line] of data.split("\n").entries()) {
        if (i > 0) flush(owner, kind);
        text += line;
      }
    }
  };

  const visit = (element: Element, owner: Element, kind: Kind, moving: boolean): void => {
    const tag = element.localName;
    if (UNSPOKEN.has(tag)) return;
    const style = getComputedStyle(element);
    const { display } = style;
    if (display === "none" || (withoutEditable && isEditingHost(element))) return;
    const frame = frameIdOf(element);
    const boxed = frame !== undefined || isBoxed(style);
    if (boxed && outOfSight(element, style)) return;
    const isBlock = boxed && cells === 0;
    if (isBlock || (tag === "br" && kind.kind !== "code" && cells === 0)) flush(owner, kind);
    passed = positions?.get(element) ?? passed;
    const shown = style.visibility === "visible";
    if (frame && shown) blocks.push({ kind: "frame", text: frame });
    if (tag === "br") text += "\n";
    if (element instanceof HTMLInputElement && shown && /^(button|submit|reset)$/.test(element.type))
      text += ` ${element.value} `;
    if (frame || FIELDS.has(tag)) return;

    const own = isBlock ? kindOf(element) : kind;
    const [holder, holderKind] = isBlock ? [element, own.kind ? own : kind.kind === "row" ? {} : kind] : [owner, kind];
    const ticks = restless(element);
    const closed = tag === "details" && !element.hasAttribute("open");
    const gap = display === "table-cell" ? " | " : (boxed && !isBlock) || display.startsWith("inline-") ? " " : "";
    const cell = Number(display === "table-cell" && holdsAValue(element));
    text += gap;
    cells += cell;
    for (const node of childNodesOf(element)) {
      if (isElement(node)) {
        if (!closed || node.localName === "summary")
          visit(node, holder, holderKind, ticks && element.childElementCount <= 20);
      } else if (isText(node) && shown && !closed) {
        add(node.data, style, holder, holderKind);
        ticking ||= ticks || moving;
      }
    }
    cells -= cell;
    if (isBlock) flush(holder, holderKind);
    else if (gap === " ") text += gap;
  };

  visit(scope, scope, {}, false);
  flush(scope);
  return blocks;
}

/** Whether an element starts a line of its own. */
export function isBoxed(style: CSSStyleDeclaration): boolean {
  return !/^(inline|contents|table-cell|ruby)/.test(style.display);
}

/** Whether a cell is one of data, and not a column of the page's layout. */
function holdsAValue(cell: Element): boolean {
  return !cell.querySelector("table, iframe, pre, ul, ol, h1, h2, h3, h4") && (cell.textContent ?? "").length <= 600;
}

/** A collapsed panel, or a drawer or a notice that waits for its turn. */
export function outOfSight(element: Element, style: CSSStyleDeclaration): boolean {
  if (element === document.body || element === document.documentElement) return false;
  if ((style.overflow !== "visible" && element.clientHeight === 0) || style.contentVisibility === "hidden") return true;
  if (style.position !== "fixed" && style.position !== "absolute") return false;
  if (style.opacity === "0") return element.getAnimations().length === 0;
  return (
    style.position === "fixed" &&
    area(rectOf(element)) > 1 &&
    style.visibility === "visible" &&
    !placeOf(element).reachable
  );
}
