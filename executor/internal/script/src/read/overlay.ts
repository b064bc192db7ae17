// Badges and a status line for a person at the window. They hold no text nodes and take no pointer events, so no
// selector, reading or hit test meets them.

import { unnoticed } from "../dom/activity";
import { OVERLAY } from "../dom/strings";
import type { Box } from "./describe";

const RULES = `
  ${OVERLAY}, ${OVERLAY} > * { all: initial; position: absolute; pointer-events: none !important }
  ${OVERLAY} { z-index: 2147483647; overflow: clip }
  ${OVERLAY} > saccade-badge { outline: 1.5px solid #6d4aff; border-radius: 3px }
  ${OVERLAY} > ::before { content: attr(data-says); color: #fff; background: #6d4aff; white-space: nowrap }
  ${OVERLAY} > saccade-badge::before {
    position: absolute; right: 100%; top: -2px; padding: 0 3px; border-radius: 3px; font: 600 10px/14px system-ui }
  ${OVERLAY} > saccade-status { position: fixed; left: 12px; right: 12px; bottom: 12px; text-align: center }
  ${OVERLAY} > saccade-status::before {
    display: inline-block; max-width: 90%; overflow: hidden; text-overflow: ellipsis; padding: 6px 14px;
    border-radius: 16px; font: 13px/18px system-ui }`;

let layer: HTMLElement | undefined;
let sheet: CSSStyleSheet | undefined;

function add(to: HTMLElement, tag: string, says: string): HTMLElement {
  const part = to.appendChild(document.createElement(tag));
  part.dataset.says = says;
  return part;
}

function place(part: HTMLElement, { x, y, width, height }: Box): void {
  part.style.cssText = `left:${x}px;top:${y}px;width:${width}px;height:${height}px`;
}

export function annotate(wanted: { status: string; badges: (Box & { label: string })[] } | null): void {
  unnoticed(() => {
    layer?.remove();
    layer = undefined;
    document.adoptedStyleSheets = document.adoptedStyleSheets.filter((each) => each !== sheet);
    if (!wanted) return;
    sheet = new CSSStyleSheet();
    sheet.replaceSync(RULES);
    document.adoptedStyleSheets.push(sheet);
    layer = document.createElement(OVERLAY);
    layer.ariaHidden = "true";
    const root = document.documentElement;
    // No larger than what is in sight, or it would give the page something to scroll.
    place(layer, { x: scrollX, y: scrollY, width: root.clientWidth, height: Math.min(root.clientHeight, innerHeight) });
    for (const { label, ...box } of wanted.badges) place(add(layer, "saccade-badge", label), box);
    add(layer, "saccade-status", `Saccade: ${wanted.status}`);
    root.append(layer);
  });
}

export function showAnnotations(shown: boolean): void {
  unnoticed(() => layer?.style.setProperty("display", shown ? "" : "none"));
}
