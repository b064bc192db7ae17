// The signs by which a page says that it is still loading.

import { pendingTimers } from "../dom/activity";
import { area, overlap, rectOf, viewport, visible } from "../dom/layout";

const BUSY = "[aria-busy=true], progress:indeterminate, [role=progressbar]:not([aria-valuenow]), .spinner, .loading";

export function busyElements(): Element[] {
  return [...document.querySelectorAll(BUSY)];
}

/** `indicator` is for one in sight: one at the end of a list waits for scrolling. */
export function loading(): { indicator: boolean; expecting: boolean } {
  return {
    indicator: busyElements().some((element) => visible(element) && area(overlap(rectOf(element), viewport())) > 0),
    expecting: document.readyState === "loading" || pendingTimers().soon,
  };
}
