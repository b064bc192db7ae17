// Brings an element into view for a picture.

import { nextFrame } from "../dom/activity";

const PATIENCE_MS = 2000;
/** A frame's drawing reaches the screen up to two frames after it began. */
const FRAMES_TO_SCREEN = 3;

/** Resolves with the share of the element that is on the screen, once that is enough or the time is up. */
function shareInSight(element: Element, enough: (share: number) => boolean, until: number): Promise<number> {
  return new Promise((resolve) => {
    let share = 0;
    const finish = () => {
      watcher.disconnect();
      clearTimeout(timer);
      resolve(share);
    };
    const watcher = new IntersectionObserver((seen) => {
      share = seen.at(-1)?.intersectionRatio ?? 0;
      if (enough(share)) finish();
    });
    const timer = setTimeout(finish, until - performance.now());
    watcher.observe(element);
  });
}

export async function pose(element: Element): Promise<void> {
  const scroll = (to: ScrollLogicalPosition) => element.scrollIntoView({ block: to, inline: to, behavior: "instant" });
  if (window === top) {
    scroll("nearest");
    return nextFrame();
  }
  // The page around a frame may be in another process. It scrolls in its own time, and until then nothing is drawn
  // here. It also overlooks the frame's border, so that scrolling no further than needed leaves an edge cut off.
  const until = performance.now() + PATIENCE_MS;
  if ((await shareInSight(element, () => true, until)) < 1) {
    scroll("center");
    await shareInSight(element, (share) => share > 0, until);
  }
  for (let i = 0; i < FRAMES_TO_SCREEN; i++) await nextFrame(until - performance.now());
}
