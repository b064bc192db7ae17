// The page's side of settling: waits for the timers, animations and changes that an action set off.

import { activity, ask, lateTimers, nextChange, nextFrame, pendingTimers, setActing } from "../dom/activity";
import { forget } from "../dom/memo";
import { nameOf } from "../dom/name";
import { isPassword } from "../dom/role";
import { isElement } from "../dom/tree";
import { beginNoting, type Change, changesSeen } from "../read/changes";
import type { Message } from "../read/messages";
import { isBlank, mayYetDraw } from "./blank";
import { acknowledged, beginNotices, endNotices, watchNotices } from "./notices";

/** The events with which working a native control can end. */
const LAST_EVENTS = ["input", "change", "click", "keyup", "focusout"];

let newsBefore = 0;
let began = 0;
let parsedAt: number | undefined;
let complaints: Message[] = [];
let toggled = false;
/** The downloads that links have asked for. The browser reports one only when its first bytes arrive. */
let downloads: Event[] = [];
/**
 * The first frame after a control was worked, or after the page loaded. It may be drawn before the executor asks
 * for one, and stands for that one as long as the count of news is this.
 */
let firstFrame: { drawn: Promise<void>; news: number } | undefined;

/** Notes what changes without touching the DOM: a value, a tick, a popover, a download, a rejected form. */
export function listenForEffects(): void {
  watchNotices();
  const complain = ({ target }: Event) => {
    if (!(target instanceof HTMLElement) || !activity.acting || complaints.length >= 5) return;
    const said = isPassword(target) ? "the value is not accepted" : (target as HTMLInputElement).validationMessage;
    complaints.push({ text: `${nameOf(target) || "a field"}: ${said}`, error: true });
  };
  addEventListener("invalid", complain, { capture: true });
  const note = ({ target }: Event) => {
    toggled ||= target instanceof Node && isElement(target);
  };
  for (const type of ["input", "beforetoggle", "reset"]) addEventListener(type, note, { capture: true });
  navigation.addEventListener("navigate", (event) => {
    if (activity.acting && event.downloadRequest !== null) downloads.push(event);
  });
  const countFrom = () => {
    if (activity.acting && toggled) firstFrame = { drawn: nextFrame(), news: newsBefore };
  };
  for (const type of LAST_EVENTS) addEventListener(type, countFrom, { capture: true });
  addEventListener("load", () => {
    if (activity.acting && began === 0 && window === top) firstFrame = { drawn: nextFrame(), news: activity.news };
  });
}

/** `resumes` has the action answer for the timers of the one before it, which did not wait for them. */
export function begin(options?: { resumes: boolean } | null): void {
  setActing(true, options?.resumes);
  beginNoting();
  beginNotices();
  newsBefore = activity.news;
  began = performance.now();
  complaints = [];
  toggled = false;
  downloads = [];
  firstFrame = undefined;
}

function animating(): boolean {
  return document.getAnimations().some(({ playState, startTime, effect }) => {
    if (playState !== "running" || Number(startTime ?? began) < began - 20 || !(effect instanceof KeyframeEffect))
      return false;
    // A colour that fades under the pointer changes nothing that anybody reads.
    const matters = effect
      .getKeyframes()
      .some((frame) =>
        Object.keys(frame).some((key) =>
          /^(transform|translate|scale|opacity|visibility|(max)?(height|width)|left|right|top|bottom|margin.*|gridTemplateRows)$/i.test(
            key,
          ),
        ),
      );
    return matters && !effect.pseudoElement && Number(effect.getComputedTiming().endTime) <= 1000;
  });
}

export interface Quiet {
  /** False if the time ran out first. */
  quiet: boolean;
  waitedFor: string[];
  /** How many downloads the action has asked for. */
  downloads: number;
  /** The longest delay of a debounce that was waited for. */
  debounce: number;
  /** Whether the page has loaded and drawn nothing. */
  blank: boolean;
}

export interface QuietRequest {
  ms: number;
  /** For the frames on the way to the target, which always get one frame to react. */
  lead: boolean;
  /** Whether no request has been under way since the input or the load, and there is no other frame to hear from. */
  calm: boolean;
  /** The longest delay of a debounce to wait for. */
  patience: number;
}

export async function quiet({ ms, lead, calm, patience }: QuietRequest): Promise<Quiet> {
  const until = performance.now() + ms;
  const waitedFor = new Set<string>();
  const seen = { debounce: 0, blank: false };
  const answer = (quiet: boolean): Quiet => ({
    ...seen,
    quiet,
    waitedFor: [...waitedFor],
    downloads: downloads.filter((event) => !event.defaultPrevented).length,
  });
  let draw = lead || activity.news !== newsBefore;
  while (performance.now() < until) {
    const news = activity.news;
    if (draw) await (calm && firstFrame?.news === news ? firstFrame.drawn : nextFrame());
    firstFrame = undefined;
    forget();
    const pending = pendingTimers();
    // Once the page has answered, a long timer is more likely to take the answer away again.
    const debounces = acknowledged() ? [] : Object.keys(pending.debounces).map(Number);
    const debounce = Math.max(0, ...debounces.filter((delay) => delay <= patience));
    const awaited = debounce || pending.awaited;
    seen.debounce = Math.max(seen.debounce, debounce);
    seen.blank = began === 0 && activity.acting && window === top && isBlank();
    if (seen.blank) parsedAt ??= performance.now();
    draw = true;
    if (document.readyState === "loading") waitedFor.add("the document");
    else if (awaited !== undefined) {
      waitedFor.add(awaited > 0 ? `a ${awaited} ms timer` : "a callback");
      if (awaited > 50) await nextChange(25);
    } else if (pending.reply || (seen.blank && mayYetDraw(pending, performance.now() - (parsedAt ?? 0)))) {
      waitedFor.add(pending.reply ? `a reply from ${pending.reply}` : "the first content");
      await nextChange(25);
    } else if (activity.news !== news) waitedFor.add("changes to the page");
    else if (began > 0 && animating()) waitedFor.add("an animation");
    else return answer(true);
  }
  return answer(false);
}

export interface LateRequest {
  /** Whether any timer may write, and not only those that actions set off. */
  all: boolean;
}

export function mayWriteLater({ all }: LateRequest): boolean {
  const late = lateTimers();
  return (all ? late.any : late.ofAction) === true;
}

/** Waits until the timers that may write have run, or for `ms`. */
export async function awaitLateTimers({ all, ms }: LateRequest & { ms: number }): Promise<void> {
  const until = performance.now() + ms;
  ask("round");
  for (let late = lateTimers(); late.ofAction || (all && late.unturned); late = lateTimers()) {
    if (performance.now() > until) return;
    await nextChange(25);
  }
}

export interface Aftermath {
  title: string;
  /** Whether the DOM changed, and whether something else did. */
  mutated: boolean;
  touched: boolean;
  messages: Message[];
  changes: Change[];
  mayWriteLater: boolean;
}

/** Ends the action, or the loading, and says what it changed. `wrote` is whether a server has accepted its writes. */
export function end(request: LateRequest & { wrote: boolean }): Aftermath {
  const acted = activity.acting;
  setActing(false);
  downloads = [];
  const { appeared, answered } = endNotices();
  if (request.wrote && answered) ask("answered");
  return {
    title: document.title,
    mutated: acted && activity.news !== newsBefore,
    touched: acted && toggled,
    messages: acted ? [...complaints, ...appeared] : [],
    changes: changesSeen(appeared, acted && (toggled || activity.news !== newsBefore)),
    mayWriteLater: mayWriteLater(request),
  };
}
