// What has become of the text that a field was given.

import { activity } from "../dom/activity";
import { heirOf } from "../dom/redrawn";
import { isSensitive } from "../dom/sensitive";
import { fieldText } from "../read/field-text";
import { reformats } from "./formats";
import { type Spread, spreadHolds } from "./parts";

export interface Entry {
  field: Element;
  name: string;
  text: string;
  spread?: Spread;
  /** Whether the field had the focus already. */
  focused: boolean;
  /** The count of the page's changes when it held all of the text. The page may take that out of it at once. */
  wholeAt?: number;
  /** Whether it has been left, and so committed. */
  left?: boolean;
}

const entries = new WeakMap<Element, Entry>();
let latest: Entry | undefined;

export const latestEntry = (): Entry | undefined => latest;

export function entryOf(field: Element, text: string): Entry | undefined {
  // A ref passes to the field that the page drew in the place of its own.
  const inherited = latest && !latest.field.isConnected && heirOf(latest.field)?.element === field;
  const entry = entries.get(field) ?? (inherited ? latest : undefined);
  return entry?.text === text ? entry : undefined;
}

export function beginEntry(entry: Entry): void {
  latest = entry;
  entries.set(entry.field, entry);
}

/** Files the latest entry under the field that the page has put in the place of its own. */
export function moveEntry(from: Element, to: Element): void {
  if (latest?.field === from && from !== to) beginEntry({ ...latest, field: to });
}

/** Whether the text is a code, which a page may send as soon as it is whole. */
export function isCode({ field, name, text, spread }: Entry): boolean {
  if (spread || !(field instanceof HTMLInputElement)) return spread?.isCode === true;
  return (
    field.maxLength === text.length ||
    (isSensitive(field) && text.length <= 10) ||
    /\b(code|otp|pin)\b/i.test(`${field.name} ${field.id} ${name}`)
  );
}

/** Called before the page's scripts run, so that this sees the text before they do. */
export function watchEntries(): void {
  const note = () => {
    if (!latest || !activity.acting || latest.text === "") return;
    if (latest.spread ? spreadHolds(latest.spread) : reformats(fieldText(latest.field), latest.text))
      latest.wholeAt ??= activity.news;
  };
  addEventListener("input", note, { capture: true });
}
