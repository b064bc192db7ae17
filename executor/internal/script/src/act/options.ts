// Choosing among the options of a native select, or of a list that a script draws.

import { visible } from "../dom/layout";
import { nameOf } from "../dom/name";
import { controlRole, expandedOf } from "../dom/role";
import { fold } from "../dom/strings";
import { allRoots, closest, referenced, within } from "../dom/tree";
import { fieldText } from "../read/field-text";
import { announce } from "./fields";
import { requireUsable } from "./guard";
import { essence, showsNear } from "./read-back";
import { Refused } from "./refusal";
import { living } from "./succession";

const MOST_LISTED = 20;

const labelOf = (option: Element) => (option instanceof HTMLOptionElement ? fold(option.label) : nameOf(option));
const optionValue = (option: Element) =>
  option instanceof HTMLOptionElement
    ? option.value
    : (option.getAttribute("data-value") ?? option.getAttribute("value"));

/** The options that a text names: by label, else by value, else by label in another case. */
function named<T extends Element>(options: T[], wanted: string): T[] {
  const name = fold(wanted);
  const tests = [
    (option: T) => labelOf(option) === name,
    (option: T) => optionValue(option) === wanted,
    (option: T) => labelOf(option).toLowerCase() === name.toLowerCase(),
  ];
  return tests.map((test) => options.filter(test)).find((found) => found.length > 0) ?? [];
}

function pick<T extends Element>(options: T[], wanted: string): T {
  const quoted = JSON.stringify(wanted);
  const found = named(options, wanted);
  if (found.length === 0) {
    const offered = options.slice(0, MOST_LISTED).map((option) => JSON.stringify(labelOf(option)));
    const more = options.length > offered.length ? ` and ${options.length - offered.length} more` : "";
    throw new Refused(
      "option_missing",
      `it has no option ${quoted}; it has ${offered.join(", ") || "none"}${more}`,
      true,
    );
  }
  const enabled = found.filter((option) => !option.matches(":disabled, [aria-disabled=true]"));
  if (!enabled[0]) throw new Refused("disabled", `its option ${quoted} is disabled`, true);
  const values = [...new Set(enabled.map((option) => JSON.stringify(optionValue(option))))];
  if (values.length > 1)
    throw new Refused("invalid_value", `several options are called ${quoted}; their values are ${values.join(", ")}`);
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

/** The options that a list box, or the list that a combo box has opened, shows. */
export function widgetOptions(widget: Element, opened: boolean): Element[] {
  const lists = [widget, ...referenced(widget, "aria-controls"), ...referenced(widget, "aria-owns")];
  const shown = allRoots()
    .flatMap((root) => [...root.querySelectorAll("[role=option]")])
    .filter(visible);
  const own = shown.filter((option) => lists.some((list) => within(option, list)));
  if (!opened && expandedOf(widget) !== true) {
    standing = new WeakSet(shown);
    return own;
  }
  // A list that its widget does not name is known by having just appeared.
  return own.length > 0 || lists.length > 1 ? own : shown.filter((option) => !standing.has(option));
}

/** The options that were on show before a widget was opened. */
let standing = new WeakSet<Element>();

export function widgetOption(widget: Element, wanted: string): Element {
  return pick(widgetOptions(widget, true), wanted);
}

const isChosen = (option: Element) => option.matches("[aria-selected=true], [aria-checked=true]");
const inMultiple = (option: Element) =>
  closest(option, (each) => each.matches("[aria-multiselectable=true]")) !== undefined;

/** Whether a click on the option is needless, or would undo the choice. */
export function alreadyChosen(widget: Element, option: Element): boolean {
  return isChosen(option) && (controlRole(widget) === "listbox" || inMultiple(option));
}

/** The labels of the options that are chosen in a list that takes several, and are not wanted. */
export function unwanted(widget: Element, wanted: string[]): string[] {
  const options = widgetOptions(widget, true);
  const kept = wanted.flatMap((each) => named(options, each));
  return options.filter((option) => isChosen(option) && inMultiple(option) && !kept.includes(option)).map(labelOf);
}

/** Whether a widget shows that it has taken an option: "unknown" if it has no way of showing. */
export function widgetTook(original: Element, label: string): "yes" | "no" | "unknown" {
  const widget = living(original);
  const options = widgetOptions(widget, true);
  const [option] = named(options, label);
  if (option && isChosen(option)) return "yes";
  if (option) return options.some((each) => each.matches("[aria-selected], [aria-checked]")) ? "no" : "unknown";
  const [shows, wanted] = [essence(fieldText(widget)), essence(label)];
  // A closed widget may show only the option's first words.
  if (shows.includes(wanted) || (shows !== "" && wanted.includes(shows)) || showsNear(widget, label)) return "yes";
  return widget.isConnected ? "no" : "unknown";
}
