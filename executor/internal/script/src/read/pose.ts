// Brings an element into view for a picture.

import { nextFrame } from "../dom/activity";

const PATIENCE_MS = 2000;
/** A frame's drawing reaches the screen up to two frames after it began. */
const FRAMES_TO_SCREEN = 3;

function inSight(element: Element, patience: number): Promise<void> {
  return new Promise((resolve) => {
    const finish = () => {
      watcher.disconnect();
      clearTimeout(timer);
      resolve();
    };
    const watcher = new IntersectionObserver((seen) => seen.some((each) => each.isIntersecting) && finish());
    const timer = setTimeout(finish, patience);
    watcher.observe(element);
  });
}

export async function pose(element: Element): Promise<void> {
  element.scrollIntoView({ block: "nearest", inline: "nearest", behavior: "instant" });
  if (window === top) return nextFrame();
  // The page around a frame may be in another process. It scrolls in its own time, and until then nothing is drawn here.
  const until = performance.now() + PATIENCE_MS;
  await inSight(element, PATIENCE_MS);
  for (let i = 0; i < FRAMES_TO_SCREEN; i++) await nextFrame(until - performance.now());
}
