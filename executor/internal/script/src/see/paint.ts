// What a box looks like: its fill, its border, and what a style sheet draws before or after its content.

import { type Rect, styleOf } from "../dom/layout";
import { shadowOf } from "../dom/tree";

export const widthOf = (rect: Rect): number => rect.right - rect.left;
export const heightOf = (rect: Rect): number => rect.bottom - rect.top;

export const px = (length: string): number => Number.parseFloat(length) || 0;

export function alphaOf(colour: string): number {
  return Number(/^rgba\(.*, ([\d.]+)\)$|\/ ([\d.]+)\)$/.exec(colour)?.slice(1).find(Boolean) ?? 1);
}

export function filled(style: CSSStyleDeclaration): boolean {
  return alphaOf(style.backgroundColor) > 0.02 || style.backgroundImage !== "none";
}

export function hasEdge(style: CSSStyleDeclaration, side: "top" | "right" | "bottom" | "left"): boolean {
  return (
    px(style.getPropertyValue(`border-${side}-width`)) > 0 &&
    alphaOf(style.getPropertyValue(`border-${side}-color`)) > 0.02
  );
}

export function framed(element: Element): boolean {
  const style = styleOf(element);
  return (hasEdge(style, "top") && hasEdge(style, "bottom")) || /0px 0px 0px [\d.]+px/.test(style.boxShadow);
}

/** Whether its corners make a circle or a pill of a box that high. */
export function rounded(style: CSSStyleDeclaration, height: number): boolean {
  const radius = style.borderTopLeftRadius;
  return px(radius) >= (radius.endsWith("%") ? 40 : 0.4 * height);
}

/** The styles of its `::before` and `::after`, where they draw anything. */
export function ornamentsOf(element: Element): CSSStyleDeclaration[] {
  return ["::before", "::after"]
    .map((pseudo) => getComputedStyle(element, pseudo))
    .filter(({ content, display }) => content !== "none" && content !== "normal" && display !== "none");
}

/** Whether two boxes stand on one line. */
export function level(a: Rect, b: Rect): boolean {
  return Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 0.3 * Math.min(heightOf(a), heightOf(b));
}

export function animationsOf(element: Element): Animation[] {
  return [...element.getAnimations({ subtree: true }), ...(shadowOf(element)?.getAnimations() ?? [])];
}

/** Whether a colour is a hue, and no shade of grey. */
export function vivid(colour: string): boolean {
  const channels = (/^rgba?\((.*)\)$/.exec(colour)?.[1]?.split(",") ?? []).slice(0, 3).map(Number);
  return Math.max(...channels) - Math.min(...channels) > 50;
}
