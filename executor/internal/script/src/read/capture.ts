// The capture of one document: its controls with their context, its frames, messages and text.

import { mainScroller } from "../act/scroll";
import { activity, pendingTimers, setActing } from "../dom/activity";
import { identify, identityOf, inheritAll, setUntold, sweep } from "../dom/identity";
import { clippersOf, inert, placeOf, surfaceOf } from "../dom/layout";
import { isField, nameOf } from "../dom/name";
import { defaultButtonOf, formOf } from "../dom/role";
import { type Row, twinRows } from "../dom/row";
import { picturesIn } from "../see/glyphs";
import { iconHint } from "../see/icon";
import { type Listeners, setListeners } from "./clickable";
import { landmarkOf, sectionOf } from "./context";
import { markCovered } from "./covered";
import { describe, type Facts, flag } from "./describe";
import { editorAround } from "./field-text";
import { describeFrame, type FrameFacts } from "./frame-facts";
import { busyElements, isSplash } from "./loading";
import { likelyMessages, type Message, messagesAmong } from "./messages";
import { describeRegion } from "./regions";
import { type Revealer, revealers } from "./reveal";
import { forgetSight, looksTheSame, noteSight } from "./still";
import { type Structure, Surveyor } from "./structure";
import { type Block, textBlocks } from "./text";
import { type Found, walk } from "./walk";

export interface CaptureRequest {
  listeners: Listeners;
  text: boolean;
  hidden: boolean;
  regions: boolean;
  /** Whether the executor may ask later if this capture still holds, and whether nobody has asked for it yet. */
  keep: boolean;
  ahead: boolean;
}

/** What can change with time alone. */
interface Passing {
  messages: Message[];
  changing: boolean;
  starting: boolean;
  news: number;
}

export interface Captured extends Passing, Structure {
  url: string;
  title: string;
  elements: Facts[];
  regions: Facts[];
  frames: FrameFacts[];
  blocks: Block[];
  viewport: { width: number; height: number; above: number; below: number };
  /** The ids that will never be used again. */
  gone: number[];
}

/** What is drawn for a control: a code editor's hidden field is seen as the editor. */
export function faceOf(element: Element): Element {
  return editorAround(element) ?? surfaceOf(element);
}

/** The controls to list, with the control that reveals each hidden one. */
function choose(found: Found[], withHidden: boolean): Map<Element, Revealer | undefined> {
  const controls = found.filter(({ role }) => !/^(heading|drawing|frame)$/.test(role)).map(({ element }) => element);
  const chosen = new Map<Element, Revealer | undefined>();
  for (const element of controls)
    if (placeOf(faceOf(element)).reachable && !inert(element)) chosen.set(element, undefined);
  if (!withHidden) return chosen;
  // A closed panel is often inert too, until it opens.
  const usable = controls.filter((element) => chosen.has(element) || !placeOf(faceOf(element)).reachable);
  const revealerOf = revealers(usable);
  const admit = (element: Element, depth: number): boolean => {
    if (chosen.has(element)) return true;
    const revealer = depth < 6 ? revealerOf(element) : undefined;
    if (!revealer || !admit(revealer.control, depth + 1)) return false;
    chosen.set(element, revealer);
    return true;
  };
  for (const element of usable) admit(element, 0);
  return chosen;
}

/** The rows of the controls that look like others. Links that lead to one place need no telling apart. */
function rowsOfTwins(listed: Found[]): Map<Element, Row | undefined> {
  const rows = new Map<Element, Row | undefined>();
  const called = ({ element, role }: Found) =>
    `${role} ${nameOf(element) || (isField(element) ? "" : iconHint(element))}`;
  for (const group of Map.groupBy(listed, called).values()) {
    if (group.length < 2) continue;
    const twins = group.map(({ element }) => element);
    const href = twins[0]?.getAttribute("href");
    if (href && !/^(#.?$|javascript:)/.test(href) && twins.every((twin) => twin.getAttribute("href") === href))
      continue;
    for (const [i, row] of twinRows(twins).entries()) rows.set(twins[i] as Element, row);
  }
  return rows;
}

/** Where only their emoji tell controls of one name apart, the emoji are their hints. */
function tellByPictures(listed: Map<Element, Facts>): void {
  const pictured = [...listed.values()].flatMap((facts) => {
    const picture = facts.name && !facts.hint && picturesIn(identityOf(Number(facts.ref))?.picture ?? "");
    return picture ? { facts, picture } : [];
  });
  for (const twins of Map.groupBy(pictured, ({ facts }) => facts.name).values())
    if (twins.some(({ picture }) => picture !== twins[0]?.picture))
      for (const { facts, picture } of twins) facts.hint = picture;
}

function stillChanging(): boolean {
  if (document.readyState === "loading" || pendingTimers().soon) return true;
  return performance.now() - activity.newsAt < 300 || busyElements().some((element) => placeOf(element).reachable);
}

/** What may be a message, as of the last capture. */
let likely: Element[] = [];

function passing(): Passing {
  const starting = isSplash();
  return { messages: messagesAmong(likely), changing: starting || stillChanging(), starting, news: activity.news };
}

/** What to add to the last capture if, for all that a script can see, it still holds. */
export function recall(): Passing | null {
  if (activity.acting || !looksTheSame()) return null;
  setUntold([]);
  return passing();
}

export function capture(request: CaptureRequest, scope: Element): Captured {
  if (activity.acting) setActing(false); // a document that loaded by itself
  forgetSight();
  setUntold([]);
  setListeners(request.listeners);
  const { found, shadowRoots } = walk(scope);
  inheritAll();
  const chosen = choose(found, request.hidden);
  const rows = rowsOfTwins(
    found.filter(({ element, role }) => role !== "heading" && role !== "drawing" && chosen.has(element)),
  );
  const listed = new Map<Element, Facts>();
  const positions = new Map<Element, number>();
  const forms = new Map<Element, number>();
  const headings: Element[] = [];
  const frames: FrameFacts[] = [];
  const regions: Facts[] = [];
  const surveyor = new Surveyor();

  for (const { element, role } of found) {
    if (role === "heading") {
      if (element.checkVisibility()) headings.push(element);
    } else if (role === "drawing") {
      const region = request.regions && describeRegion(element, headings, chosen.has(element));
      if (region) regions.push(region);
    } else if (role === "frame") {
      const frame = describeFrame(element, listed.size);
      if (frame) frames.push(frame);
    } else if (chosen.has(element)) {
      const facts = describe(identify(element, rows.get(element)), role);
      facts.in_viewport = flag(placeOf(faceOf(element)).seen !== undefined);
      facts.section = sectionOf(element, headings) || undefined;
      facts.landmark = landmarkOf(element) || undefined;
      surveyor.place(element, facts, !chosen.get(element));
      const form = formOf(element);
      if (form) {
        if (!forms.has(form)) forms.set(form, forms.size + 1);
        facts.form = forms.get(form);
        facts.default_button = flag(defaultButtonOf(form) === element);
      }
      listed.set(element, facts);
      positions.set(element, listed.size);
    }
  }
  for (const [element, revealer] of chosen) {
    const facts = listed.get(element);
    const control = revealer && listed.get(revealer.control);
    if (!facts || !control) continue;
    facts.hidden = true;
    facts.revealed_by = control.ref;
    control.opens_on_hover ||= flag(revealer.onHover);
  }
  tellByPictures(listed);
  markCovered([...listed]);
  likely = likelyMessages([scope, ...shadowRoots]);
  if (request.keep) {
    const placed = found.filter(({ role }) => role !== "heading").map(({ element }) => faceOf(element));
    noteSight([scope, ...shadowRoots], clippersOf(placed));
  }
  if (request.ahead) setUntold(listed.keys());

  const { scrollTop, scrollHeight, clientHeight } = mainScroller("y") ?? document.documentElement ?? scope;
  return {
    url: location.href,
    title: document.title,
    elements: [...listed.values()],
    regions,
    frames,
    ...surveyor.finish(scope, request.text, headings),
    blocks: request.text ? textBlocks(scope, { positions }) : [],
    viewport: {
      width: innerWidth,
      height: innerHeight,
      above: Math.round(scrollTop),
      below: Math.max(0, Math.round(scrollHeight - clientHeight - scrollTop)),
    },
    ...passing(),
    gone: sweep(),
  };
}
