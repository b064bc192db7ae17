// What a person would say that an action did to the page.

import { living } from "../act/succession";
import { restless } from "../dom/activity";
import { changesNoted, noteChanges, stopNoting } from "../dom/journal";
import { rendered } from "../dom/layout";
import { nameOf } from "../dom/name";
import { excuse } from "../dom/redrawn";
import { expandedOf } from "../dom/role";
import { cut, fold, hasWords, UNSPOKEN } from "../dom/strings";
import { closest, elementAt, isElement, isText } from "../dom/tree";
import { ligatureOf } from "../see/glyphs";
import { lookOf, ownerOfOption, seenRole } from "../see/look";
import { showsChoice } from "../see/naming";
import { layerAround } from "./areas";
import { shownValue } from "./field-text";
import { closedLayers, noteLayer, openedLayers, openLayers } from "./layers";
import type { Message } from "./messages";
import { rowChanges } from "./row-changes";

/** The field names are those of the Change message. */
export interface Change {
  kind: "opened" | "closed" | "set" | "added" | "removed" | "changed" | "reordered" | "replaced" | "shown" | "gone";
  what?: string;
  name?: string;
  value?: string;
  count?: number;
}

const MOST = 4;
const LONGEST = 80;
const MOST_TEXTS = 2000;

let address = "";
/** The controls that the action may set, with their names and states before it. */
let watched: { control: Element; name: string; state: string }[] = [];

/** A control's state in a word, apart from its tick, which is read back anyway. */
function stateOf(control: Element): string {
  if (showsChoice(control) || seenRole(control) === "combobox") return shownValue(control);
  if (control.matches("[aria-selected=true], [aria-current]:not([aria-current=false])") || lookOf(control).selected)
    return "selected";
  const expanded = expandedOf(control);
  return expanded === undefined ? "" : expanded ? "expanded" : "collapsed";
}

const route = () => location.pathname + location.hash.split("?")[0];

export function beginNoting(): void {
  noteChanges();
  watched = [];
  address = route();
  closedLayers();
  const middle = elementAt(innerWidth / 2, innerHeight / 2);
  if (middle) noteLayer(layerAround(middle));
}

/** Notes a control that is about to be pressed, and the dropdown whose option it is. */
export function notePress(control: Element): void {
  const layer = layerAround(control);
  // What an earlier press of the same action opened is only a means to its end.
  if (watched.length === 0) noteLayer(layer);
  const owner = ownerOfOption(control) ?? (layer?.kind === "menu" ? openLayers.get(layer.element)?.opener : undefined);
  const subject = owner && seenRole(owner) === "combobox" ? owner : control;
  if (showsChoice(subject)) excuse(subject);
  watched = [{ control: subject, name: nameOf(subject), state: stateOf(subject) }];
}

function controlChanges(): Change[] {
  return watched.flatMap(({ control, name, state }): Change[] => {
    const now = living(control);
    const value = now.isConnected ? stateOf(now) : "";
    return value && value !== state ? [{ kind: "set", what: seenRole(now), name, value }] : [];
  });
}

interface Said {
  text: string;
  holder: Element | null;
}

function textsIn(nodes: Node[]): Said[] {
  const texts: Said[] = [];
  const visit = (node: Node) => {
    if (isText(node) && hasWords(node.data)) texts.push({ text: fold(node.data), holder: node.parentElement });
    if (isElement(node) && (UNSPOKEN.has(node.localName) || /^(textarea|select)$/.test(node.localName))) return;
    for (let child = node.firstChild; child && texts.length < MOST_TEXTS; child = child.nextSibling) visit(child);
  };
  nodes.forEach(visit);
  return texts;
}

const ANNOUNCED =
  /(?<=pass(word|code|phrase)\s*(is\b|[:：])|(secret|token|key|code|pin|密码|密钥|验证码)s?\s*(is\b|[:：]))/i;

/**
 * A receipt is stored, so its text ends before what may be a key or a code. It is cut, and not pierced, for
 * a declared secret is masked later, and known only whole or by its start.
 */
function discreet(texts: string[]): string {
  const text = texts.join(" ").slice(0, 4 * LONGEST);
  const plainNumber = (word: string) => /^\d+[a-z]*$|^[\d/-]+$/.test(word) && !/\d{6}/.test(word);
  const key = [...text.matchAll(/(?=\S*\d)(?![A-Z]+-\d+\b|[\d-]{10}\b)[\w+/=-]{6,}/g)].find(
    ([word]) => !plainNumber(word),
  );
  const end = Math.min(key?.index ?? Infinity, ANNOUNCED.exec(text)?.index ?? Infinity);
  return cut(end < text.length ? `${text.slice(0, end).trimEnd()}…` : text, LONGEST);
}

/** Whether the attribute that an element had before kept it out of sight. */
function wasHidden(element: Element, old: Map<string, string | null>): boolean {
  const classes = old.has("class") ? (old.get("class") ?? "") : undefined;
  const gained = (word: RegExp) =>
    classes !== undefined && !word.test(classes) && word.test(element.getAttribute("class") ?? "");
  const lost = (word: RegExp) =>
    classes !== undefined && word.test(classes) && !word.test(element.getAttribute("class") ?? "");
  const unhidden = typeof old.get("hidden") === "string" || /display: ?none/.test(old.get("style") ?? "");
  return (
    unhidden ||
    lost(/\b(hidden|hide|d-none)\b/) ||
    (element.childElementCount > 0 && gained(/\b(show|shown|visible)\b/))
  );
}

/** The words that have come into sight or, failing any, those that have gone. A new heading stands for its page. */
function textChanges(messages: Message[]): Change[] {
  const { swaps, restyled, reworded } = changesNoted();
  const before = [
    ...textsIn(swaps.flatMap((swap) => swap.removed)).map(({ text }) => text),
    ...[...reworded.values()].map(fold),
  ];
  const revealed = [...restyled].flatMap(([element, old]) => (wasHidden(element, old) ? element : []));
  const after = textsIn(
    [...new Set([...swaps.flatMap((swap) => swap.added), ...reworded.keys(), ...revealed])].filter(
      (node) => node.isConnected,
    ),
  );
  const told = (text: string) => messages.some((message) => message.text.includes(text));
  const read = (holder: Element) =>
    rendered(holder) &&
    !restless(holder) &&
    !ligatureOf(holder) &&
    !(holder as HTMLElement).isContentEditable &&
    getComputedStyle(holder).getPropertyValue("-webkit-text-security") === "none";
  const old = new Set(before);
  const fresh = after
    .filter(({ text }) => !old.has(text) && !told(text))
    .slice(0, 100)
    .filter(({ holder }) => holder && read(holder));
  const heading = fresh.find(({ holder }) => closest(holder, (each) => /^h[1-3]$/.test(each.localName)));
  if (heading) return [{ kind: "shown", what: "heading", name: discreet([heading.text]) }];
  if (fresh.length > 0) return [{ kind: "shown", name: discreet(fresh.slice(0, 6).map(({ text }) => text)) }];
  const now = new Set(after.map(({ text }) => text));
  const hidden = [...restyled].flatMap(([element, was]) =>
    element.isConnected && !rendered(element) && !wasHidden(element, was) ? element : [],
  );
  const gone = [
    ...before.filter((text) => hasWords(text) && !now.has(text)),
    ...textsIn(hidden.slice(0, 1)).map(({ text }) => text),
  ];
  return gone.length > 0 ? [{ kind: "gone", name: discreet(gone.slice(0, 6)) }] : [];
}

/** Ends the noting, and says what changed apart from the messages. */
export function changesSeen(messages: Message[], any: boolean): Change[] {
  const changes = any ? gather(messages) : [];
  stopNoting();
  watched = [];
  return changes.slice(0, MOST).map((change) => ({
    ...change,
    name: change.name && cut(change.name, LONGEST),
    value: change.value && cut(change.value, LONGEST),
  }));
}

function gather(messages: Message[]): Change[] {
  const [closed, opened] = [closedLayers(), openedLayers(watched[0]?.control)];
  const redrawn = (layer: (typeof closed)[0], others: typeof closed) =>
    others.some(({ kind, name }) => kind === layer.kind && name === layer.name);
  const controls = controlChanges();
  const layers = [
    ...closed
      .filter(
        (layer) => !redrawn(layer, opened) && layer.kind !== "toast" && !(layer.kind === "menu" && controls.length > 0),
      )
      .map(({ kind, name }): Change => ({ kind: "closed", what: kind, name })),
    ...opened
      .filter((layer) => !redrawn(layer, closed) && layer.kind !== "toast")
      .map(({ kind, name }): Change => ({ kind: "opened", what: kind, name })),
  ];
  const quiet = layers.some(({ kind }) => kind === "opened");
  const texts = quiet ? [] : textChanges(messages);
  const rows = quiet || texts[0]?.what === "heading" || address !== route() ? [] : rowChanges(changesNoted());
  const said = [
    ...layers,
    ...controls.filter(({ value }) => layers.length === 0 || !/^(expanded|collapsed)$/.test(value ?? "")),
    ...rows,
  ];
  const more = said.length === 0 || texts[0]?.what === "heading" || rows[0]?.kind === "changed";
  return more ? [...said, ...texts] : said;
}
