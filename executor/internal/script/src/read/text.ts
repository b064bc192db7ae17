// The page's visible text, as blocks. The field names are those of the TextBlock message.

import { restless } from "../dom/activity";
import { frameIdOf } from "../dom/frames";
import { overlap, rectOf, styleOf, viewport } from "../dom/layout";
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

function kindOf(element: Element): Pick<Block, "kind" | "level"> {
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

  const flush = (owner: Element, kind = kindOf(owner)) => {
    const folded = kind.kind === "code" ? text.trimEnd() : fold(text).replace(/^\| | \|$/g, "");
    if (folded && folded !== "|") {
      const inView = positions && overlap(rectOf(owner), viewport()) !== undefined;
      blocks.push({ text: folded, ...kind, position, in_viewport: flag(Boolean(inView)), ticking: flag(ticking) });
    }
    text = "";
    ticking = false;
    position = passed;
  };

  const visit = (element: Element, owner: Element, kind: Pick<Block, "kind" | "level">, moving: boolean): void => {
    const tag = element.localName;
    if (UNSPOKEN.has(tag)) return;
    const style = styleOf(element);
    const { display } = style;
    if (display === "none" || (withoutEditable && isEditingHost(element))) return;
    const frame = frameIdOf(element);
    const isBlock = frame !== undefined || !/^(inline|contents|table-cell|ruby)/.test(display);
    if (isBlock || (tag === "br" && kind.kind !== "code")) flush(owner, kind);
    passed = positions?.get(element) ?? passed;
    const shown = style.visibility === "visible";
    if (frame && shown) blocks.push({ kind: "frame", text: frame });
    if (tag === "br") text += "\n";
    if (element instanceof HTMLInputElement && shown && /^(button|submit|reset)$/.test(element.type))
      text += ` ${element.value} `;
    if (frame || FIELDS.has(tag) || (isBlock && collapsed(element, style))) return;

    const own = isBlock ? kindOf(element) : kind;
    const [holder, holderKind] = isBlock ? [element, own.kind ? own : kind.kind === "row" ? {} : kind] : [owner, kind];
    const ticks = restless(element);
    const closed = tag === "details" && !element.hasAttribute("open");
    const gap = display === "table-cell" ? " | " : display.startsWith("inline-") ? " " : "";
    text += gap;
    for (const node of childNodesOf(element)) {
      if (isElement(node)) {
        if (!closed || node.localName === "summary")
          visit(node, holder, holderKind, ticks && element.childElementCount <= 20);
      } else if (isText(node) && shown && !closed) {
        text +=
          style.getPropertyValue("-webkit-text-security") === "none" ? node.data : node.data.replace(/\S+/g, "•••");
        ticking ||= ticks || moving;
      }
    }
    if (isBlock) flush(holder, holderKind);
    else if (gap === " ") text += gap;
  };

  visit(scope, scope, {}, false);
  flush(scope);
  return blocks;
}

function collapsed(element: Element, style: CSSStyleDeclaration): boolean {
  if (element === document.body || element === document.documentElement) return false;
  return (style.overflow !== "visible" && element.clientHeight === 0) || style.contentVisibility === "hidden";
}
