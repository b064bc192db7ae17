// Finding an option by its text, and choosing in a native select.

import { nameOf, spokenText } from "../dom/name";
import { fold } from "../dom/strings";
import { entryLabel } from "../see/dropdown";
import { picturesIn, withoutMarks, withoutPictures } from "../see/glyphs";
import { labelIn } from "../see/label";
import { marksOf } from "../see/marks";
import { announce } from "./fields";
import { requireUsable } from "./guard";
import { Refused } from "./refusal";

const MOST_LISTED = 20;

/** An option keeps its picture, for a flag or an arrow may be all that tells it from the next. */
export function labelOf(option: Element): string {
  if (option instanceof HTMLOptionElement) return fold(option.label);
  const text = withoutMarks(spokenText(option));
  return picturesIn(text) && withoutPictures(text) === nameOf(option) ? text : nameOf(option);
}

const optionValue = (option: Element) =>
  option instanceof HTMLOptionElement
    ? option.value
    : (option.getAttribute("data-value") ?? option.getAttribute("value"));

/** A label as it is compared: in any case, and without its pictures. */
export const plain = (text: string): string => withoutPictures(text).toLowerCase();

/** The options that a text names: by label, by value, by label in another case, by all their words, or by their first line. */
export function named<T extends Element>(options: T[], wanted: string): T[] {
  const name = fold(wanted);
  const samePicture = (label: string) =>
    !picturesIn(name) || !picturesIn(label) || picturesIn(label) === picturesIn(name);
  const tests = [
    (option: T) => labelOf(option) === name,
    (option: T) => optionValue(option) === wanted,
    (option: T) => plain(labelOf(option)) === plain(name) && samePicture(labelOf(option)),
    (option: T) => entryLabel(option) === name,
    (option: T) => labelIn(option).text === name,
  ];
  return tests.map((test) => options.filter(test)).find((found) => found.length > 0) ?? [];
}

export function pick<T extends Element>(options: T[], wanted: string, labels = options.map(labelOf)): T {
  const quoted = JSON.stringify(wanted);
  const found = named(options, wanted);
  if (found.length === 0) {
    const offered = labels.slice(0, MOST_LISTED).map((label) => JSON.stringify(label));
    const more = labels.length > offered.length ? ` and ${labels.length - offered.length} more` : "";
    throw new Refused(
      "option_missing",
      `it has no option ${quoted}; it has ${offered.join(", ") || "none"}${more}`,
      true,
    );
  }
  const enabled = found.filter(
    (option) => !option.matches(":disabled, [aria-disabled=true]") && !/\bdisabled(?= |$)/.test(marksOf(option)),
  );
  if (!enabled[0]) throw new Refused("disabled", `its option ${quoted} is disabled`, true);
  const values = [...new Set(enabled.map((option) => JSON.stringify(optionValue(option))))];
  if (values.length > 1)
    throw new Refused("invalid_value", `several options are called ${quoted}; their values are ${values.join(", ")}`);
  const fitting = [...new Set(enabled.map((option) => JSON.stringify(labelOf(option))))];
  if (fitting.length > 1) throw new Refused("invalid_value", `several options fit ${quoted}: ${fitting.join(", ")}`);
  return enabled[0];
}

export function findOptions(select: HTMLSelectElement, wanted: string[]): HTMLOptionElement[] {
  requireUsable(select);
  if (wanted.length > 1 && !select.multiple) throw new Refused("invalid_value", "it takes one option only");
  const withdrawn = (element: Element | null) => element !== null && getComputedStyle(element).display === "none";
  const offered = [...select.options].filter((option) => !withdrawn(option) && !withdrawn(option.closest("optgroup")));
  const found = wanted.map((each) => pick(offered, each));
  return offered.filter((option) => found.includes(option));
}

export function labelsOf(options: Element[]): string {
  return options.map(labelOf).join(", ");
}

/** A choice that changes nothing sends no event, as for a person. */
export function choose(select: HTMLSelectElement, options: HTMLOptionElement[]): void {
  if ([...select.options].every((option) => option.selected === options.includes(option))) return;
  for (const option of select.options)
    if (select.multiple || options.includes(option)) option.selected = options.includes(option);
  announce(select);
}

/** Whether a select rests on a first entry that is no choice, as a menu of commands does. */
export function restsOnPrompt(select: Element): boolean {
  if (!(select instanceof HTMLSelectElement) || !select.isConnected || select.selectedIndex !== 0) return false;
  return select.value === "" || select.options[0]?.matches(":disabled, [hidden]") === true;
}
