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

const AT_WORK = /^(?:[A-Z][a-z]+ing\b|正在|加载中).{0,80}(?:…|\.\.\.)$/m;

/** Whether the page is only an application's first screen, which says that it is "Initializing…" or the like. */
export function isSplash(): boolean {
  const body = document.body;
  if (!body || body.getElementsByTagName("*").length > 200) return false;
  // biome-ignore lint/performance/useDomNodeTextContent: only what is drawn counts, line by line
  const text = body.innerText;
  return text.length < 300 && AT_WORK.test(text);
}
