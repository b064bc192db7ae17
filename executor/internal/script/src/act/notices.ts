// The messages that appear during an action, also those that have gone again when it ends.

import { activity, onChange } from "../dom/activity";
import { floats, visible } from "../dom/layout";
import { forget } from "../dom/memo";
import { spokenText } from "../dom/name";
import { hasWords } from "../dom/strings";
import { parentOf } from "../dom/tree";
import { likelyMessages, type Message, messagesAmong } from "../read/messages";

/** A message such as "Saving…" acknowledges nothing yet. */
const UNDER_WAY = /(…|\.\.\.)$|^\w+ing\b|\bundo\b/i;
/** How long after a change the page is looked at. An action that settles sooner pays nothing for it. */
const GLIMPSE_MS = 80;
const MOST_GLIMPSED = 50;
const LONGEST_TOAST = 200;
const NO_TOAST = "dialog, [role*=dialog], [role=menu], [role=listbox], [role=tooltip], [class*=ooltip]";

let before = { revision: -1, messages: [] as Message[] };
let glimpsed: Message[] = [];
/** Floating text that no markup calls a message. It is taken for one if it goes away by itself. */
let floating = new Map<string, Element>();
let glimpsedNews = 0;
let nextGlimpse: ReturnType<typeof setTimeout> | undefined;

function currentMessages(): Message[] {
  if (before.revision === activity.revision) return before.messages;
  return messagesAmong(likelyMessages([document]));
}

function looksLikeToast(element: Element): boolean {
  const afloat = (each: Element | null) => each !== null && floats(each);
  if (!element.isConnected || (element.textContent ?? "").length > LONGEST_TOAST || element.closest(NO_TOAST))
    return false;
  return (
    (afloat(element) || afloat(parentOf(element))) &&
    visible(element) &&
    !element.querySelector("input, select, textarea")
  );
}

function glimpse(): void {
  nextGlimpse = undefined;
  if (!activity.acting) return;
  forget();
  glimpsedNews = activity.news;
  glimpsed = [...glimpsed, ...currentMessages()].slice(-MOST_GLIMPSED);
  for (const [element, how] of [...activity.stirred].slice(-MOST_GLIMPSED)) {
    const text = how !== "restyled" && looksLikeToast(element) ? spokenText(element) : "";
    if (hasWords(text) && /\p{L}/u.test(text) && !UNDER_WAY.test(text) && floating.size < 5)
      floating.set(text, element);
  }
}

export function watchNotices(): void {
  onChange(() => {
    if (activity.acting && activity.news !== glimpsedNews) nextGlimpse ??= setTimeout(glimpse, GLIMPSE_MS);
  });
}

export function beginNotices(): void {
  clearTimeout(nextGlimpse);
  before = { revision: activity.revision, messages: currentMessages() };
  [glimpsed, floating, glimpsedNews, nextGlimpse] = [[], new Map(), activity.news, undefined];
}

const isNew = (message: Message) => !before.messages.some(({ text }) => text === message.text);
const acknowledges = (message: Message) => isNew(message) && !UNDER_WAY.test(message.text);

/** Whether a message has been seen that answers the action. */
export function acknowledged(): boolean {
  return glimpsed.some(acknowledges);
}

/** The messages that have appeared, and whether one that still stands answers the action. */
export function endNotices(): { appeared: Message[]; answered: boolean } {
  const standing = currentMessages();
  const marked = [...glimpsed, ...standing];
  const passed = [...floating]
    .filter(
      ([text, element]) =>
        !(element.isConnected && visible(element)) && !marked.some((each) => text.includes(each.text)),
    )
    .map(([text]) => ({ text }));
  const seen = new Map([...passed, ...marked].map((message) => [message.text, message]));
  const ending = { appeared: [...seen.values()].filter(isNew), answered: standing.some(acknowledges) };
  before = { revision: activity.revision, messages: standing };
  beginNotices();
  return ending;
}
