// Choosing in a list that a script draws: finding its options, also those out of view, and whether one was taken.

import { nextChange, nextFrame } from "../dom/activity";
import { identify } from "../dom/identity";
import { touchedElements } from "../dom/journal";
import { floats, placeOf, rectOf, styleOf, surfaceOf, visible } from "../dom/layout";
import { forget } from "../dom/memo";
import { spokenText } from "../dom/name";
import { controlRole, expandedOf, readOnly, takesText } from "../dom/role";
import { fold } from "../dom/strings";
import { allRoots, childrenOf, closest, is, referenced, within } from "../dom/tree";
import { fieldText, shownValue } from "../read/field-text";
import { isOnShow, openLayers } from "../read/layers";
import { isMarkedEntry } from "../see/dropdown";
import { picturesIn } from "../see/glyphs";
import { linesIn } from "../see/lines";
import { adoptOptions, lookOf } from "../see/look";
import { marksOf } from "../see/marks";
import { labelOf, named, pick, plain } from "./options";
import { showsNear } from "./read-back";

/** How far from its widget, in pixels, a list may open. */
const REACH = 60;

/** The options that were on show before a widget was opened, and all the labels that its list has shown since. */
let standing = new WeakSet<Element>();
let offered = new Set<string>();

function markedOptions(): Element[] {
  return allRoots().flatMap((root) => [...root.querySelectorAll("[role=option]")].filter(visible));
}

/** The lists that were last seen to come out of each widget. */
const lastLists = new WeakMap<Element, Element[]>();

/** The menus that an earlier press on a widget has left open. */
function openedBy(widget: Element): Element[] {
  const menus = [...openLayers].flatMap(([layer, { kind, opener }]) =>
    kind === "menu" && opener === widget ? layer : [],
  );
  return [...menus, ...(lastLists.get(widget) ?? []).filter(floats)].filter(isOnShow);
}

/** The boxes that have come out next to a widget since it was opened. */
function listsBeside(widget: Element): Element[] {
  const at = rectOf(surfaceOf(widget));
  const adjoins = (box: Element) => {
    const { left, top, right, bottom } = rectOf(box);
    return left < at.right + REACH && right > at.left - REACH && top < at.bottom + REACH && bottom > at.top - REACH;
  };
  // A portal may wrap its list in boxes of no size, or lay it on a veil over the whole page.
  const listsIn = (box: Element, depth: number): Element[] => {
    const { left, right, top, bottom } = rectOf(box);
    const veil = right - left >= 0.95 * innerWidth && bottom - top >= 0.9 * innerHeight;
    const drawn = !veil && placeOf(box).reachable && linesIn(box).length > 0 && !within(widget, box);
    const lists =
      floats(box) || /\b(options|menu|list|results|suggestions|choices)\b/.test(marksOf(box)) || box.localName === "ul";
    if (drawn && lists && box.childElementCount > 0) return adjoins(box) ? [box] : [];
    return depth < 4 && box.childElementCount <= 8 ? childrenOf(box).flatMap((child) => listsIn(child, depth + 1)) : [];
  };
  const floating = (each: Element) =>
    closest(each, (box) => floats(box) && !within(widget, box) && !floats(box.parentElement ?? box)) ?? each;
  const lists = [...new Set([...touchedElements(), ...openedBy(widget)].flatMap((each) => listsIn(floating(each), 0)))];
  const outermost = lists.filter((list) => !lists.some((other) => other !== list && within(list, other)));
  lastLists.set(widget, outermost);
  return outermost;
}

/** The options that a list box, or the list that a dropdown has opened, shows. */
function optionsOf(widget: Element, opened: boolean): Element[] {
  const { list } = lookOf(widget);
  const lists = [widget, ...referenced(widget, "aria-controls"), ...referenced(widget, "aria-owns")];
  const shown = markedOptions();
  const own = shown.filter((option) => [...lists, list].some((each) => each && within(option, each)));
  if (own.length > 0) return own;
  if (list) return adoptOptions(list, widget).filter(visible);
  if (!opened) return [];
  // A list that its widget does not name is known by having just appeared.
  const fresh = lists.length > 1 ? [] : shown.filter((option) => !standing.has(option));
  const drawn = () => [
    ...new Set([...lists.slice(1), ...listsBeside(widget)].flatMap((each) => adoptOptions(each, widget))),
  ];
  return fresh.length > 0 ? fresh : drawn().filter((entry) => visible(entry) && !takesText(entry));
}

/** Whether a widget's list is open. If it is not, what appears from now on is taken for that list. */
export function listIsOpen(widget: Element): boolean {
  const open = expandedOf(widget) === true || openedBy(widget).length > 0;
  if (optionsOf(widget, open).length > 0) return true;
  standing = new WeakSet(open ? [] : markedOptions());
  offered = new Set();
  return false;
}

function onShow(widget: Element): Element[] {
  const options = optionsOf(widget, true);
  for (const option of options) offered.add(labelOf(option));
  return options;
}

export function widgetOption(widget: Element, wanted: string): Element {
  const options = onShow(widget);
  return pick(options, wanted, [...offered]);
}

/** The id of the field in which typing would bring an option out; 0 if it is on show, or there is none. */
export function filterFor(widget: Element, wanted: string): number {
  const options = onShow(widget);
  if (named(options, wanted).length > 0) return 0;
  const { list } = lookOf(widget);
  const boxes = [...(list ? [list] : listsBeside(widget)), ...referenced(widget, "aria-controls")];
  const fields = [widget, ...boxes.flatMap((box) => [...box.querySelectorAll("input")])];
  const field = fields.find((each) => takesText(each) && !readOnly(each) && visible(each));
  return field ? identify(field).id : 0;
}

/** Scrolls through a list that draws only what is in view, until it draws an option, ends, or `ms` have passed. */
export async function scrollTo(widget: Element, wanted: string, ms: number): Promise<void> {
  const until = performance.now() + ms;
  const found = () => named(onShow(widget), wanted).length > 0;
  const scrolls = (box: Element) =>
    box.scrollHeight > box.clientHeight + 1 &&
    styleOf(box).overflowY !== "visible" &&
    (box === widget || !within(widget, box));
  const scroller = found() ? undefined : closest(onShow(widget)[0] ?? null, scrolls);
  if (!scroller) return;
  for (let top = 0; performance.now() < until; top = scroller.scrollTop + 0.9 * scroller.clientHeight) {
    const [known, height] = [offered.size, scroller.scrollHeight];
    scroller.scrollTo({ top, behavior: "instant" });
    await nextFrame();
    forget();
    if (found()) return;
    const atEnd = scroller.scrollTop + scroller.clientHeight >= height - 1;
    // A list may draw a moment later, or fetch more at its end.
    if (atEnd || (offered.size === known && top > 0 && onShow(widget).every((option) => !placeOf(option).seen)))
      await nextChange(atEnd ? 300 : 100);
    forget();
    if (found() || (atEnd && scroller.scrollHeight === height)) return;
  }
}

const inMultiple = (option: Element) =>
  closest(option, (each) => is(each, "[aria-multiselectable=true]")) !== undefined;
const hasBox = (option: Element) => option.querySelector<HTMLInputElement>("input[type=checkbox]");
const isChosen = (option: Element) => hasBox(option)?.checked ?? isMarkedEntry(option);
const takesSeveral = (option: Element) => inMultiple(option) || hasBox(option) !== null;

/** Whether a click on the option is needless, or would undo the choice. */
export function alreadyChosen(widget: Element, option: Element): boolean {
  return isChosen(option) && (controlRole(widget) === "listbox" || takesSeveral(option));
}

/** The labels of the options that are chosen in a list that takes several, and are not wanted. */
export function unwanted(widget: Element, wanted: string[]): string[] {
  const options = optionsOf(widget, true);
  const kept = wanted.flatMap((each) => named(options, each));
  return options.filter((option) => isChosen(option) && takesSeveral(option) && !kept.includes(option)).map(labelOf);
}

/** Whether a widget shows that it has taken an option: "unknown" if it has no way of showing. */
export function widgetTook(widget: Element, label: string, before: string): "yes" | "no" | "unknown" {
  if (!widget.isConnected) return "unknown";
  const options = optionsOf(widget, true);
  const [option] = named(options, label);
  if (option && isChosen(option)) return "yes";
  const [value, wanted] = [shownValue(widget), plain(label)];
  const shows = plain(value);
  // The text that was typed to find an option is no sign of its being taken.
  if (option && (takesText(widget) || shows !== wanted))
    return options.some((each) => is(each, "[aria-selected], [aria-checked]") || isChosen(each)) ? "no" : "unknown";
  const drawn = spokenText(widget);
  if (shows === wanted)
    return drawn.includes(label) || ![...offered].some((other) => picturesIn(other) && drawn.includes(other))
      ? "yes"
      : "no";
  if (
    [...offered].some(
      (other) => plain(other) === shows || (shows.endsWith(`: ${plain(other)}`) && plain(other) !== wanted),
    )
  )
    return "no";
  // A closed widget may show only the option's first words, or sum its choice up, as in "2 selected".
  const summed = value !== before && value !== "" && controlRole(widget) !== "listbox";
  const beside = fieldText(widget) === "" && showsNear(widget, label);
  return holds(shows, wanted) || (shows !== "" && holds(wanted, shows)) || summed || beside ? "yes" : "no";
}

/** Whether a text has a phrase among its words. Signs count: "A+" does not hold "A". */
function holds(text: string, phrase: string): boolean {
  const spaced = (words: string) => ` ${fold(words.replace(/[,;:](?= )|[()，、：…]/g, " "))} `;
  return spaced(text).includes(spaced(phrase));
}
