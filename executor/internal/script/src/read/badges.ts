// Draws refs on the page for a screenshot, in the top layer and out of the pointer's way.

import type { Box } from "./describe";

let layer: HTMLElement | undefined;

export function drawBadges(badges: (Box & { label: string })[]): void {
  layer?.remove();
  layer = undefined;
  if (badges.length === 0) return;
  layer = document.createElement("div");
  layer.popover = "manual";
  layer.style.cssText = "all:initial;position:absolute;left:0;top:0;pointer-events:none";
  for (const { label, ...box } of badges) {
    const outline = layer.appendChild(document.createElement("div"));
    outline.style.cssText = `all:initial;position:absolute;left:${box.x + scrollX}px;top:${box.y + scrollY}px;width:${box.width}px;height:${box.height}px;outline:1px solid #c2185b`;
    const tag = outline.appendChild(document.createElement("div"));
    tag.textContent = label;
    tag.style.cssText = `all:initial;position:absolute;left:-1px;top:${box.y + scrollY >= 12 ? -12 : 0}px;padding:0 2px;background:#c2185b;color:#fff;font:bold 10px/12px sans-serif`;
  }
  document.documentElement?.append(layer);
  layer.showPopover();
}
