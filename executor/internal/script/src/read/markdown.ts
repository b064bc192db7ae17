// The page as Markdown, for a model to read data from. A long page is cut between blocks, so a record,
// such as one product of a list, is one block.

import { frameIdOf } from "../dom/frames";
import { isToggle } from "../dom/role";
import { isSensitive } from "../dom/sensitive";
import { attribute, fold, UNSPOKEN } from "../dom/strings";
import { childNodesOf, isElement, isText } from "../dom/tree";
import { fieldText } from "./field-text";
import { gridOf, tableMarkdown } from "./markdown-table";
import { type Block, isBoxed, kindOf, outOfSight } from "./text";

const LONGEST_RECORD = 3000;
/** A picture that is smaller than this, and has no words, is decoration. */
const LEAST_PICTURE = 32;
const OPAQUE = new Set(["input", "select", "textarea", "img", "title", "canvas", "video", "audio"]);

export function markdownBlocks(scope: Element): Block[] {
  const writer = new Writer();
  writer.visit(scope);
  writer.flush();
  return writer.blocks;
}

class Writer {
  readonly blocks: Block[] = [];
  private line = "";
  /** What starts the next line: a list item's marker, and a heading's. */
  private bullet = "";
  private heading = "";
  private indent = "";
  private code = false;
  /** The link that is open and has had no words yet, and where in the line they would start. */
  private link?: { element: Element; address: string; start: number };

  /** A flat writer has no markers, for the inside of a table's cell. */
  constructor(private readonly flat = false) {}

  flush(): void {
    this.closeLink();
    const text = this.code ? this.line.replace(/^\n+/, "").trimEnd() : fold(this.line);
    this.line = "";
    if (this.link) this.link.start = 0;
    if (!text) return;
    if (this.flat) this.blocks.push({ text });
    else if (this.code) this.blocks.push({ text: `\`\`\`\n${text}\n\`\`\`` });
    else this.blocks.push({ text: (this.bullet || this.indent) + this.heading + text });
    this.bullet = "";
  }

  visit(element: Element, marker = "- "): void {
    const style = getComputedStyle(element);
    if (!drawn(element, style)) return;
    const visible = style.visibility === "visible";
    const frame = frameIdOf(element);
    if (frame) {
      this.flush();
      if (visible) this.blocks.push({ kind: "frame", text: frame });
    } else if (element.localName === "br") {
      if (this.code) this.line += "\n";
      else if (this.heading) this.line += " ";
      else this.flush();
    } else if (OPAQUE.has(element.localName)) {
      if (visible) this.line += ` ${standIn(element, style)} `;
    } else if (this.flat || !this.table(element)) {
      const boxed = isBoxed(style);
      if (boxed && !this.code && !this.heading) this.block(element, style, marker);
      else {
        const gap = boxed && this.code ? "\n" : /^(inline|contents|ruby.*)$/.test(style.display) ? "" : " ";
        if (!this.line.endsWith(gap)) this.line += gap;
        this.inline(element, style);
        if (!this.line.endsWith(gap)) this.line += gap;
      }
    }
  }

  private block(element: Element, style: CSSStyleDeclaration, marker: string): void {
    this.flush();
    const { indent } = this;
    const first = this.blocks.length;
    const { kind, level = 2 } = kindOf(element);
    const item = kind === "item" || element.getAttribute("role") === "listitem";
    if (item) [this.bullet, this.indent] = [indent + marker, `${indent}  `];
    if (kind === "heading") this.heading = `${"#".repeat(Math.min(Math.max(level, 1), 6))} `;
    this.code = kind === "code";
    this.inline(element, style);
    this.flush();
    [this.indent, this.heading, this.code] = [indent, "", false];
    if (item) this.bullet = "";
    if (item || oneOfMany(element)) this.keepTogether(first);
  }

  private inline(element: Element, style: CSSStyleDeclaration): void {
    const visible = style.visibility === "visible";
    const address = visible && !this.code && element instanceof HTMLAnchorElement && absolute(element.href);
    if (address) this.link = { element, address, start: this.line.length };
    const [blocks, start] = [this.blocks.length, this.line.length];
    this.children(element, style);
    if (this.blocks.length === blocks) {
      const words = this.line.slice(start);
      // Stars and icons say what they mean in a label.
      if (visible && !fold(words) && (address || element.getAttribute("role") === "img"))
        this.line += attribute(element, "aria-label") || attribute(element, "title");
      else if (fold(words) && style.textDecorationLine.includes("line-through"))
        this.line = `${this.line.slice(0, start)} ~~${fold(words)}~~ `;
    }
    if (!address) return;
    this.closeLink();
    if (this.link) this.line += ` [](${address}) `;
    this.link = undefined;
  }

  private children(element: Element, style: CSSStyleDeclaration): void {
    const closed = element.localName === "details" && !element.hasAttribute("open");
    const list = element instanceof HTMLOListElement ? element : undefined;
    let number = list?.reversed && !list.hasAttribute("start") ? list.childElementCount : (list?.start ?? 1);
    for (const node of childNodesOf(element)) {
      if (isText(node) && !closed && style.visibility === "visible") this.text(node.data, style);
      if (!isElement(node) || (closed && node.localName !== "summary")) continue;
      if (list && node instanceof HTMLLIElement) {
        number = node.value || number;
        this.visit(node, `${number}. `);
        number += list.reversed ? -1 : 1;
      } else this.visit(node);
    }
  }

  private text(data: string, style: CSSStyleDeclaration): void {
    if (masked(style)) return;
    const lines = this.code || style.whiteSpaceCollapse === "collapse" ? [data] : data.split("\n");
    for (const [i, line] of lines.entries()) {
      if (i > 0) this.flush();
      this.line += line;
    }
  }

  /** A link around several blocks goes on the first of them. */
  private closeLink(): void {
    if (!this.link) return;
    const { element, address, start } = this.link;
    const raw = this.line.slice(start);
    const words = fold(raw);
    if (!words) return;
    const whole = /(…|\.\.\.)$/.test(words) && attribute(element, "title");
    const [before, after] = [/^\s/.test(raw) ? " " : "", /\s$/.test(raw) ? " " : ""];
    this.line = `${this.line.slice(0, start)}${before}[${whole || words}](${address})${after}`;
    this.link = undefined;
  }

  private table(element: Element): boolean {
    const grid = gridOf(element, (each) => drawn(each, getComputedStyle(each)));
    if (!grid) return false;
    this.flush();
    for (const other of grid.rest) this.visit(other);
    this.flush();
    this.blocks.push({ text: tableMarkdown(grid.rows, cellText) });
    return true;
  }

  private keepTogether(first: number): void {
    const own = this.blocks.slice(first);
    if (own.length < 2 || own.some((block) => block.kind)) return;
    if (own.reduce((sum, block) => sum + block.text.length, 0) > LONGEST_RECORD) return;
    this.blocks.splice(first, own.length, { text: own.map((block) => block.text).join("\n") });
  }
}

function cellText(cell: Element): string {
  const writer = new Writer(true);
  writer.visit(cell);
  writer.flush();
  return fold(writer.blocks.flatMap((block) => (block.kind ? [] : block.text)).join(" "));
}

function drawn(element: Element, style: CSSStyleDeclaration): boolean {
  if (UNSPOKEN.has(element.localName) || style.display === "none") return false;
  return !(isBoxed(style) || frameIdOf(element) !== undefined) || !outOfSight(element, style);
}

function masked(style: CSSStyleDeclaration): boolean {
  return style.getPropertyValue("-webkit-text-security") !== "none";
}

function oneOfMany(element: Element): boolean {
  const kind = (each: Element) => `${each.localName} ${each.classList[0]}`;
  return [element.previousElementSibling, element.nextElementSibling].some(
    (sibling) => sibling && kind(sibling) === kind(element),
  );
}

/** The address, if it leads somewhere, with no login in it and nothing that would end a Markdown link. */
function absolute(address: string): string | undefined {
  if (!URL.canParse(address)) return undefined;
  const url = new URL(address);
  if (/^(javascript|data|blob|about):$/.test(url.protocol)) return undefined;
  url.username = url.password = "";
  const href = url.href.replaceAll(" ", "%20");
  return /[()]/.test(href) ? `<${href}>` : href;
}

/** What a field or a picture shows. What is sensitive is left out, also while the page reveals it. */
function standIn(element: Element, style: CSSStyleDeclaration): string {
  if (element instanceof HTMLImageElement) {
    const [alt, source] = [attribute(element, "alt"), absolute(element.currentSrc || element.src)];
    const { width, height } = element;
    return source && (alt || Math.min(width, height) >= LEAST_PICTURE) ? `![${alt}](${source})` : alt;
  }
  if (!/^(input|select|textarea)$/.test(element.localName)) return attribute(element, "aria-label");
  if (isToggle(element)) return element.checked ? "[x]" : "[ ]";
  return isSensitive(element) || masked(style) ? "" : fieldText(element);
}
