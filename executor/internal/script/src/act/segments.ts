// A date or a time that is drawn as a row of spin buttons, one for each of its parts.

import { visible } from "../dom/layout";
import { nameOf } from "../dom/name";
import { explicitRole } from "../dom/role";
import { parentOf } from "../dom/tree";
import { essence, monthOf } from "./formats";
import { Refused } from "./refusal";

/** In the order of their entry, so that no day is cut short by the month that stood there before. */
const UNITS = ["year", "month", "day", "hour", "minute", "second", "period"] as const;
type Unit = (typeof UNITS)[number];
const ISO = /^(?:(\d{4})-(\d\d)(?:-(\d\d))?)?[T ]?(?:(\d\d):(\d\d)(?::(\d\d))?)?$/;

const isSpinner = (element: Element) => explicitRole(element) === "spinbutton" && element.localName !== "input";
const shown = (segment: Element) => essence(segment.textContent ?? "");
const bound = (segment: Element, which: "min" | "max") =>
  Number(segment.getAttribute(`aria-value${which}`) ?? Number.NaN);

export function segmentsIn(group: Element): Element[] {
  const segments = [...group.querySelectorAll("[role=spinbutton]")].filter((each) => isSpinner(each) && visible(each));
  // Steppers that merely stand side by side have buttons of their own, and take no digits.
  const typed = segments.every((each) => (each as HTMLElement).isContentEditable || unitOf(each));
  return segments.length > 1 && typed ? segments : [];
}

/** The segments of the date that this one is a part of; none if it is no segment. */
export function segmentsBeside(segment: Element): Element[] {
  if (!isSpinner(segment)) return [];
  for (let group = parentOf(segment), up = 0; group && up < 3; group = parentOf(group), up++) {
    const segments = segmentsIn(group);
    if (segments.length === 0) continue;
    // A range of dates has each unit twice.
    const size = segments.findLastIndex(
      (each) => unitOf(each) !== undefined && unitOf(each) === unitOf(segments[0] as Element),
    );
    return size < 1 ? segments : segments.indexOf(segment) < size ? segments.slice(0, size) : segments.slice(size);
  }
  return [];
}

function unitOf(segment: Element): Unit | undefined {
  const said = `${segment.getAttribute("data-type") ?? ""} ${segment.getAttribute("data-segment") ?? ""} ${nameOf(segment)}`;
  const word = /dayperiod|meridiem|am\/pm|year|month|day|hour|minute|second/i.exec(said)?.[0].toLowerCase();
  if (word) return UNITS.find((unit) => unit === word) ?? "period";
  const most = bound(segment, "max");
  if (!(segment as HTMLElement).isContentEditable) return undefined;
  return most >= 1000 ? "year" : most >= 28 && most <= 31 ? "day" : most === 12 ? "month" : undefined;
}

export function segmentHolds(segment: Element, text: string): boolean {
  const has = shown(segment);
  if (text === "") return !/\d/.test(has) && !monthOf(has) && !/^[ap]m$/.test(has);
  if (!/^\d+$/.test(text)) return has === essence(text);
  // An empty one may state the number that it would start from.
  if (/^\d+$/.test(has)) return Number(has) === Number(text);
  const empty = segment.hasAttribute("data-placeholder") || /^(.)\1*$/.test(has);
  return !empty && Number(segment.getAttribute("aria-valuenow") ?? monthOf(has)) === Number(text);
}

/** The keys that give a segment a value. Two digits leave no doubt that the number is whole. */
export function keysFor(segment: Element, text: string): string {
  if (!/^\d+$/.test(text)) return text.slice(0, 1);
  return String(Number(text)).padStart(bound(segment, "max") < 100 || shown(segment).length === 2 ? 2 : 1, "0");
}

function checked(segment: Element, given: string): [Element, string] {
  const text = unitOf(segment) === "month" && /^\p{L}+$/u.test(given) ? String(monthOf(given) || given) : given;
  const takesWords =
    unitOf(segment) === "period" || (unitOf(segment) === undefined && Number.isNaN(bound(segment, "max")));
  // The longest month has 31 days, whichever the field shows now.
  const most = unitOf(segment) === "day" ? 31 : bound(segment, "max");
  const fits = /^\d+$/.test(text)
    ? !(Number(text) > most || Number(text) < bound(segment, "min")) || unitOf(segment) === "hour"
    : takesWords;
  if (text !== "" && !fits)
    throw new Refused("invalid_value", "it takes a number on its scale, or the whole date as text such as 2030-12-31");
  return [segment, text];
}

/** What each segment is to hold, for a text that is given to one of them or to their group. */
export function shareOut(field: Element, text: string): [Element, string][] {
  const segments = isSpinner(field) ? segmentsBeside(field) : segmentsIn(field);
  const iso = text === "" ? null : ISO.exec(text);
  if (!iso && isSpinner(field)) return [checked(field, text)];
  if (text === "") return segments.map((segment) => [segment, ""]);
  const values = new Map<Unit | undefined, string | undefined>(UNITS.map((unit, i) => [unit, iso?.[i + 1]]));
  const units = segments.map(unitOf);
  const hour = values.get("hour");
  if (hour && units.includes("period"))
    values.set("period", Number(hour) < 12 ? "AM" : "PM").set("hour", String(Number(hour) % 12 || 12));
  const given = UNITS.filter((unit) => values.get(unit));
  if (new Set(units).size < units.length || given.length !== units.length || !units.every((unit) => values.get(unit))) {
    const example = [
      units.includes("year") && "2030-12-31",
      units.includes("minute") && (units.includes("second") ? "23:59:00" : "23:59"),
    ];
    throw new Refused(
      "invalid_value",
      `it takes text such as ${example.filter(Boolean).join("T") || "a number, one part at a time"}`,
    );
  }
  return given.map((unit) => checked(segments[units.indexOf(unit)] as Element, values.get(unit) as string));
}
