// The layers that are open, as far as captures and actions have met them.

import { touchedElements } from "../dom/journal";
import { placeOf } from "../dom/layout";
import { childrenOf } from "../dom/tree";
import { linesIn } from "../see/lines";
import { type Area, areaName, layerAround, layerKind } from "./areas";
import { outOfSight } from "./text";

export interface Layer {
  kind: string;
  name: string;
  /** The control that opened it. */
  opener?: Element;
}

/** Bounds the search in a page that has been drawn anew. */
const MOST_BOXES = 300;

export const openLayers = new Map<Element, Layer>();

export function isOnShow(layer: Element): boolean {
  const drawn = (box: Element) => placeOf(box).reachable && !outOfSight(box, getComputedStyle(box));
  return layer.isConnected && drawn(layer) && linesIn(layer).length > 0;
}

export function noteLayer(area: Area | undefined, opener?: Element): Layer | undefined {
  if (!area || openLayers.has(area.element) || !isOnShow(area.element)) return undefined;
  const layer = { kind: area.kind, name: areaName(area), opener };
  openLayers.set(area.element, layer);
  return layer;
}

/** Forgets the layers that have closed, and returns them. */
export function closedLayers(): Layer[] {
  return [...openLayers].flatMap(([element, layer]) => (isOnShow(element) || !openLayers.delete(element) ? [] : layer));
}

/** Notes the layers that the changes since the action began have brought out, and returns them. */
export function openedLayers(opener: Element | undefined): Layer[] {
  let boxes = [...touchedElements(), ...(document.querySelectorAll(":popover-open") as Iterable<Element>)];
  const opened: Layer[] = [];
  for (let depth = 0; depth < 4 && boxes.length > 0; depth++) {
    boxes = boxes.slice(0, MOST_BOXES).filter((box) => box.checkVisibility() || box.childElementCount === 1);
    for (const box of boxes.filter(layerKind)) opened.push(...[noteLayer(layerAround(box), opener) ?? []].flat());
    boxes = boxes.flatMap((box) => (layerKind(box) || box.childElementCount > 12 ? [] : childrenOf(box)));
  }
  return opened;
}
