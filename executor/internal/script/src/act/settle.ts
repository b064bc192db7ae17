// The page's side of settling: waits for the timers, animations and changes that an action set off.

import { activity, ask, lateTimers, nextChange, nextFrame, pendingTimers, setActing } from "../dom/activity";
import { nameOf } from "../dom/name";
import { isPassword } from "../dom/role";
import { isElement } from "../dom/tree";
import { likelyMessages, type Message, messagesAmong } from "../read/messages";

/** The events with which working a native control can end. */
const LAST_EVENTS = ["input", "change", "click", "keyup", "focusout"];

/** A message such as "Saving…" acknowledges nothing yet. */
const UNDER_WAY = /(…|\.\.\.)$|^\w+ing\b|\bundo\b/i;

let newsBefore = 0;
let began = 0;
let before = { revision: -1, messages: [] as Message[] };
let complaints: Message[] = [];
/** The messages seen while a timer was waited for, which may have taken them away again. */
let glimpsed = { news: 0, messages: [] as Message[] };
let toggled = false;
/** The downloads that links have asked for. The browser reports one only when its first bytes arrive. */
let downloads: Event[] = [];
/**
 * The first frame after a control was worked, or after the page loaded. It may be drawn before the executor asks
 * for one, and stands for that one as long as the count of news is this.
 */
let firstFrame: { drawn: Promise<void>; news: number } | undefined;

function currentMessages(): Message[] {
  if (before.revision === activity.revision) return before.messages;
  return messagesAmong(likelyMessages([document]));
}

function glimpse(): void {
  if (glimpsed.news !== activity.news)
    glimpsed = { news: activity.news, messages: [...glimpsed.messages, ...currentMessages()].slice(-50) };
}

/** Notes what changes without touching the DOM: a value, a tick, a popover, a download, a rejected form. */
export function listenForEffects(): void {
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
  before = { revision: activity.revision, messages: currentMessages() };
  newsBefore = activity.news;
  began = performance.now();
  complaints = [];
  glimpsed = { news: activity.news, messages: [] };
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
}

export interface QuietRequest {
  ms: number;
  /** For the frames on the way to the target, which always get one frame to react. */
  lead: boolean;
  /** Whether no request has been under way since the input or the load, and there is no other frame to hear from. */
  calm: boolean;
}

export async function quiet({ ms, lead, calm }: QuietRequest): Promise<Quiet> {
  const until = performance.now() + ms;
  const waitedFor = new Set<string>();
  const answer = (quiet: boolean): Quiet => ({
    quiet,
    waitedFor: [...waitedFor],
    downloads: downloads.filter((event) => !event.defaultPrevented).length,
  });
  let draw = lead || activity.news !== newsBefore;
  while (performance.now() < until) {
    const news = activity.news;
    if (draw) await (calm && firstFrame?.news === news ? firstFrame.drawn : nextFrame());
    firstFrame = undefined;
    const { awaited } = pendingTimers();
    draw = true;
    if (document.readyState === "loading") waitedFor.add("the document");
    else if (awaited !== undefined) {
      waitedFor.add(awaited > 0 ? `a ${awaited} ms timer` : "a callback");
      if (awaited > 50) {
        glimpse();
        await nextChange(25);
      }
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
    glimpse();
    await nextChange(25);
  }
}

export interface Aftermath {
  title: string;
  /** Whether the DOM changed, and whether something else did. */
  mutated: boolean;
  touched: boolean;
  messages: Message[];
  mayWriteLater: boolean;
}

/** Ends the action, or the loading, and says what it changed. `wrote` is whether a server has accepted its writes. */
export function end(request: LateRequest & { wrote: boolean }): Aftermath {
  const acted = activity.acting;
  setActing(false);
  downloads = [];
  const known = new Set(before.messages.map((message) => message.text));
  before = { revision: activity.revision, messages: currentMessages() };
  const seen = new Map([...glimpsed.messages, ...before.messages].map((message) => [message.text, message]));
  const appeared = [...seen.values()].filter((message) => !known.has(message.text));
  glimpsed.messages = [];
  if (request.wrote && before.messages.some(({ text }) => !known.has(text) && !UNDER_WAY.test(text))) ask("answered");
  return {
    title: document.title,
    mutated: acted && activity.news !== newsBefore,
    touched: acted && toggled,
    messages: acted ? [...complaints, ...appeared] : [],
    mayWriteLater: mayWriteLater(request),
  };
}
