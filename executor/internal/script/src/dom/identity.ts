// Identity: an id names a node together with its name and its row. The capture and the guard both ask
// here, so they cannot disagree.

import { layerAround } from "../read/areas";
import { unpressedLines } from "../see/lines";
import { changedSince, driven, ticksItself } from "./activity";
import { pictureOn, questionAround } from "./bearing";
import { keepJournal } from "./journal";
import { memo } from "./memo";
import { nameOf } from "./name";
import { heirOf, passesForTheSame } from "./redrawn";
import { markedRow, type Part, partsOf, type Row, siblingTexts, titleField } from "./row";
import { cut } from "./strings";
import { rootOf, within } from "./tree";

export interface Identity {
  id: number;
  element: Element;
  name: string;
  namedAt: number;
  picture: string;
  question: string[];
  row?: Row;
  rowText: string[];
  /** The same without its buttons' words, and whether the pointer was on the row. */
  prose: string[];
  hovered: boolean;
  /** The address at which it was last seen. */
  address: string;
  /** The field that stands for the title of a row without text, and what it held. */
  title?: { field: HTMLInputElement; value: string };
}

/** `undecided` means that only numbers differ, and that a little more time may show them to be ticking. */
export type Comparison = { same: true } | { same: false; why: string; undecided?: boolean };

const byId = new Map<number, Identity>();
const byElement = new WeakMap<Element, Identity>();
/** Holders that were seen to tick while a guard waited. */
const tickers = new WeakSet<Element>();
let untold = new WeakSet<Element>();
let lastId = 0;
/** Fields that have had input: a change in them is an edit, and not another record. */
const edited = new WeakSet<EventTarget>();

export function watchEdits(): void {
  addEventListener("input", (event) => edited.add(event.composedPath()[0] ?? window), { capture: true });
}

const AGE = /^(just now|now|刚刚|(about |an? |\d+ ?)+(\p{L}+\.? ago|(秒|分钟|小时|天)前))$/iu;
const MEASURE = /\d+([.,]\d+)? ?(%|ms|s|secs?|seconds?|mins?|minutes?|[kMG]B|秒)(?!\p{L})|\d+(:\d\d)+/gu;
const PRICE = /[-+−▲▼]?(\p{Sc} ?\d[\d.,]*|\d[\d,]*\.\d\d\b)/gu;
const DURATION = /\d+ ?(s|secs?|seconds?|秒)(?!\p{L})|\d+(:\d\d)+/gu;

const addressOf = memo((place: Location) => place.href);
const isHovered = memo((element: Element) => element.matches(":hover"));
const onButton = memo((holder: Element) => holder.closest("button, [role=button]") !== null);

function proseOf(parts: Part[]): string[] {
  return parts.flatMap(({ text, holder }) => (onButton(holder) ? [] : text));
}

export function identityOf(id: number): Identity | undefined {
  const identity = byId.get(id);
  if (identity && !identity.element.isConnected) inherit(identity);
  return identity;
}

/** Hands an identity on to the element that the page drew in its place, if no person would see a difference. */
function inherit(identity: Identity): void {
  const heir = heirOf(identity.element);
  if (!heir || byElement.has(heir.element)) return;
  if (!passesForTheSame(heir, identity.address === addressOf(location))) return;
  const { element } = heir;
  const anchor = identity.row && heirOf(identity.row.anchor)?.element;
  const field = identity.title && (heirOf(identity.title.field)?.element as HTMLInputElement | undefined);
  if ((identity.row && !anchor) || (identity.title && !field)) return;
  const moved = {
    element,
    row: identity.row && anchor && { ...identity.row, anchor },
    title: identity.title && field && { ...identity.title, field },
  };
  if (!compare({ ...identity, ...moved }).same) return;
  byElement.delete(identity.element);
  byElement.set(element, Object.assign(identity, moved));
}

/** Before a capture, finds the heirs of all that is gone. */
export function inheritAll(): void {
  for (const identity of byId.values()) if (!identity.element.isConnected) inherit(identity);
}

export function lastNameOf(element: Element): string | undefined {
  return byElement.get(element)?.name;
}

/** Whether the executor has been told of the element. */
export function isKnown(element: Element): boolean {
  return byElement.has(element) && !untold.has(element);
}

/** Names the elements that were read ahead. No guard may depend on whether there was time for that. */
export function setUntold(elements: Iterable<Element>): void {
  untold = new WeakSet(elements);
}

/** The element's id: the one that it had, if it is still the same thing. */
export function identify(element: Element, row: Row | undefined = markedRow(element)): Identity {
  keepJournal(rootOf(element));
  untold.delete(element);
  const known = byElement.get(element);
  const same = known !== undefined && compare(known).same;
  if (same) Object.assign(known, { name: nameOf(element), namedAt: performance.now(), address: addressOf(location) }); // it may be counting down
  if (same && (known.row || !row)) return known;
  if (known && !same) byId.delete(known.id);
  const parts = row ? partsOf(row, element) : [];
  const field = row && titleField(row, element);
  const title = field && { field, value: field.value };
  const identity = {
    id: same ? known.id : ++lastId,
    element,
    name: nameOf(element),
    namedAt: performance.now(),
    picture: pictureOn(element, nameOf(element)),
    question: questionAround(element),
    row,
    rowText: parts.map((part) => part.text),
    prose: proseOf(parts),
    hovered: row !== undefined && isHovered(row.anchor),
    address: addressOf(location),
    title,
  };
  byId.set(identity.id, identity);
  byElement.set(element, identity);
  return identity;
}

/** Lets go of the nodes that have left the document, and returns their ids. */
export function sweep(): number[] {
  const gone = [...byId.values()].filter(({ element }) => !element.isConnected);
  for (const { id, element } of gone) {
    byId.delete(id);
    byElement.delete(element);
  }
  return gone.map(({ id }) => id);
}

export interface Leeway {
  /** When the guard began to wait. Text that changes after that does so by itself. */
  waitingSince?: number;
  /** Allow text to have been added, as hovering or leaving a field may do. */
  additions?: boolean;
  /** Allow words to have been added to the name, as dragging something over it may do. */
  longerName?: boolean;
}

export function compare(identity: Identity, leeway: Leeway = {}): Comparison {
  const { element, row } = identity;
  if (!element.isConnected) return { same: false, why: "it is no longer on the page" };
  const name = nameOf(element);
  if (name !== identity.name && !sameName(identity, name, leeway))
    return { same: false, why: `it is now called ${JSON.stringify(name)}` };
  if (identity.picture && pictureOn(element, name) !== identity.picture && !leeway.longerName)
    return { same: false, why: "it now shows another picture" };
  if (asksAnotherQuestion(identity)) return { same: false, why: "its dialog now asks something else" };
  if (!row) return { same: true };
  if (!within(element, row.anchor)) return { same: false, why: "it has moved to another row" };
  const { title } = identity;
  if (title && title.field.value !== title.value && !edited.has(title.field))
    return { same: false, why: "the field in its row now holds something else" };
  const parts = partsOf(row, element);
  const then = identity.rowText;
  if (parts.length === then.length && parts.every((part, i) => part.text === then[i])) return { same: true };
  if (
    leeway.additions &&
    parts.length > then.length &&
    containsInOrder(
      parts.map((part) => part.text),
      then,
    )
  )
    return { same: true };
  if (swappedUnderPointer(identity, row, parts)) return { same: true };
  const why = `its row now reads ${JSON.stringify(cut(parts.map((part) => part.text).join(" "), 120))}`;
  if (parts.length !== then.length || !onlyNumbersDiffer(row, parts, then)) return { same: false, why };
  const ticking = parts.every((part, i) => part.text === then[i] || ticks(part, leeway.waitingSince));
  return ticking ? { same: true } : { same: false, why, undecided: true };
}

/** A dialog may count the seconds, or add a complaint to its question. */
function asksAnotherQuestion({ element, question }: Identity): boolean {
  if (question.length === 0) return false;
  const steady = (lines: string[]) => lines.map((line) => line.replace(MEASURE, "#").replace(/^\d+$/, "#"));
  const dialog = layerAround(element)?.element;
  return (
    dialog !== undefined && !containsInOrder(steady(unpressedLines(dialog).map(({ text }) => text)), steady(question))
  );
}

function secondsIn(name: string): number[] {
  const seconds = (text: string) => (text.match(/\d+/g) ?? []).reduce((sum, digits) => sum * 60 + Number(digits), 0);
  return (name.match(DURATION) ?? []).map(seconds);
}

/** A name may count the seconds. Any other number in it, even a price that ticks, is part of what it means. */
function sameName({ element, name: then, namedAt }: Identity, name: string, { longerName }: Leeway): boolean {
  if (longerName && containsInOrder(name.split(" "), then.split(" "))) return true;
  const shape = name.replace(DURATION, "#");
  if (shape !== then.replace(DURATION, "#") || !/\p{L}/u.test(shape)) return false;
  const [before, elapsed] = [secondsIn(then), (performance.now() - namedAt) / 1000];
  return (
    secondsIn(name).every((seconds, i) => Math.abs(seconds - (before[i] as number)) <= elapsed + 1.5) &&
    [element, ...element.querySelectorAll("*")].some(ticksItself)
  );
}

/**
 * Whether the row differs only as the pointer makes it: buttons have come out, perhaps in the place of some text,
 * or have given way to it again. What is left has to tell it from its neighbours.
 */
function swappedUnderPointer({ element, rowText, prose, hovered }: Identity, row: Row, parts: Part[]): boolean {
  const [now, texts] = [proseOf(parts), parts.map((part) => part.text)];
  const hoveredNow = isHovered(row.anchor);
  if (hoveredNow && rowText.length > 0 && now.length === prose.length && containsInOrder(texts, rowText)) return true;
  if (!hoveredNow && !hovered) return false;
  const [under, plain] = hoveredNow ? [now, prose] : [prose, now];
  if (plain.length - under.length > 2 || !containsInOrder(plain, under)) return false;
  // Where the buttons themselves say something else, the record has changed its state.
  const buttons = hoveredNow ? rowText.length - prose.length : texts.length - now.length;
  if (buttons > 0 && plain.length === under.length && !containsInOrder(rowText, texts)) return false;
  const left = row.anchor === element ? [nameOf(element), ...under] : under;
  const titled = row.anchor === element || under[0] === plain[0];
  return titled && left.length > 0 && !siblingTexts(row).some((other) => left.every((text) => other.includes(text)));
}

function containsInOrder(texts: string[], wanted: string[]): boolean {
  let found = 0;
  for (const text of texts) if (text === wanted[found]) found++;
  return found >= wanted.length;
}

/**
 * Whether the row differs only as a clock or a price would, while the rest still tells it from its
 * neighbours. Its first text is taken for its title, where a number names the record unless it has a unit.
 */
function onlyNumbersDiffer(row: Row, parts: Part[], then: string[]): boolean {
  const shape = (text: string, title: boolean) => {
    if (AGE.test(text)) return "#";
    return title
      ? text.replace(MEASURE, "#").replace(PRICE, "#")
      : text.replace(/[-+−▲▼]?\d[\d.,:]*/g, "#").replace(/[.…]+$/, "");
  };
  const title = then.findIndex((text) => shape(text, true) !== "#");
  const steady: string[] = [];
  for (const [i, { text }] of parts.entries()) {
    const before = then[i] as string;
    if (shape(text, i === title) !== shape(before, i === title)) return false;
    if (text === before || i === title) steady.push(text === before ? text : shape(text, true));
  }
  const alike = (texts: string[]) =>
    steady.every((text) => texts.some((other) => other === text || shape(other, true) === text));
  return steady.length > 0 && !siblingTexts(row).some(alike);
}

function ticks({ text, holder }: Part, waitingSince: number | undefined): boolean {
  if (waitingSince !== undefined && changedSince(holder, waitingSince, false)) tickers.add(holder);
  return (
    AGE.test(text) ||
    tickers.has(holder) ||
    driven(holder) ||
    holder.closest("[role=timer], [role=progressbar]") !== null
  );
}
