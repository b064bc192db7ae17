// Runs of like controls of which one stands out: tabs, segmented buttons, chips and a sidebar's entries.

import { rectOf, rendered, styleOf } from "../dom/layout";
import { memo } from "../dom/memo";
import { explicitRole } from "../dom/role";
import { childrenOf, is, parentOf } from "../dom/tree";
import { linesIn } from "./lines";
import type { Look } from "./look";
import { markedState, marksOf } from "./marks";
import { alphaOf, filled, framed, hasEdge, heightOf, level, rounded } from "./paint";

interface Strip {
  kind: "tabs" | "segments" | "chips" | "entries";
  members: Set<Element>;
  chosen: Set<Element>;
}

const MOST = 60;
const TABS =
  /\b(tabs?|tabbar|tablist|tabstrip|tabular)(-(btn|button|item|link|bar|list|nav|header|strip|row|group|container|title))?(?= |$)/;
const SEGMENTS = /\b(segment(ed|s)?|(btn|button|toggle|radio)-group|switcher|view-toggle|(option|choice)s?)\b/;
const CHIPS = /\b(chip|pill|tag|filter)s?(-(btn|button|item))?(?= |$)/;
const OTHERS = /\b(pagination|pager|page-(item|btn|link)|breadcrumbs?|steps?|carousel|calendar|day|toolbar)\b/;

/** A list's item and the one link in it are one member. */
function stateOf(member: Element): boolean | undefined {
  const only = member.childElementCount > 0 && member.localName === "li" ? member.firstElementChild : undefined;
  return markedState(member) ?? markedState(only);
}

function underlined(member: Element): boolean {
  const style = styleOf(member);
  return hasEdge(style, "bottom") && !hasEdge(style, "left") && !hasEdge(style, "top");
}

const dressOf = (member: Element) => `${member.getAttribute("class")?.trim()} ${member.getAttribute("style")}`;

/** The one member that is painted unlike all the others. The pointer repaints one too, and proves nothing. */
function oddOneOut(members: Element[]): Element | undefined {
  const paint = (member: Element) => {
    const { backgroundColor, borderBottomColor, color } = styleOf(member);
    return `${backgroundColor} ${borderBottomColor} ${color}`;
  };
  const groups = [...Map.groupBy(members, dressOf).values()];
  if (groups.length !== 2 || members.some((each) => is(each, ":disabled"))) return undefined;
  const [a, b] = groups as [Element[], Element[]];
  if (paint(a[0] as Element) === paint(b[0] as Element)) return undefined;
  const lone = groups.filter((group) => group.length === 1).flat();
  if (lone.length === 1) return lone[0];
  const marked = lone.filter((member) => underlined(member) || alphaOf(styleOf(member).backgroundColor) > 0.02);
  return marked.length === 1 ? marked[0] : undefined;
}

const wordy = (element: Element) => /[\p{L}\p{N}]/u.test(element.textContent ?? "") && linesIn(element).length > 0;

/** The children that are built like one of them. */
function membersLike(model: Element, children: Element[]): Element[] {
  const shares = (each: Element) =>
    each.classList.length === 0 ||
    model.classList.length <= 1 ||
    [...each.classList].some((name) => model.classList.contains(name));
  return children.filter((each) => each.localName === model.localName && shares(each) && rendered(each));
}

const isPill = (member: Element) =>
  framed(member) && rounded(styleOf(member), heightOf(rectOf(member))) && linesIn(member).length === 1;

/** The boxes that were seen to hold chips, which stay chips when none is on. */
const chipHolders = new WeakSet<Element>();

/** What a strip is whose one chosen member is known; undefined if its looks do not say. `marked` is whether a class told. */
function kindOf(parent: Element, members: Element[], chosen: Element, marked: boolean): Strip["kind"] | undefined {
  const plain = members.find((each) => each !== chosen) as Element;
  const marks = `${marksOf(chosen)} ${marksOf(parent)}`;
  const line = (each: Element) => underlined(each) && styleOf(each).borderBottomColor;
  if (TABS.test(marks) || explicitRole(parent) === "tablist" || (line(chosen) && line(chosen) !== line(plain)))
    return "tabs";
  if (CHIPS.test(marks) && marked) return "chips";
  if (
    parent.closest("nav, header, [role=navigation]") ||
    /\bnav\b/.test(marks) ||
    members.some((each) => wordy(each) !== wordy(chosen))
  )
    return undefined;
  const gap = rectOf(members[1] as Element).left - rectOf(members[0] as Element).right;
  const joinedUp =
    Math.abs(gap) <= 4 && (framed(parent) || framed(chosen) || alphaOf(styleOf(parent).backgroundColor) > 0.02);
  // A main action is painted unlike the buttons beside it, too.
  if (!marked)
    return joinedUp &&
      (/segment|toggle|radio/.test(marks) ||
        (alphaOf(styleOf(parent).backgroundColor) > 0.02 &&
          (styleOf(parent).borderTopLeftRadius !== "0px" || styleOf(chosen).boxShadow !== "none")))
      ? "segments"
      : undefined;
  if (SEGMENTS.test(marks) || joinedUp) return "segments";
  return isPill(plain) ? "chips" : framed(plain) ? "segments" : undefined;
}

/** The strip in which a box of its own slides behind the chosen member, or under it. */
function slidingStrip(children: Element[]): Strip | undefined {
  const blank = (child: Element) =>
    child.childElementCount <= 1 && !child.firstElementChild?.firstChild && !child.textContent;
  const ends = [children[0], children.at(-1)] as Element[];
  const sliders = ends
    .filter((end) => /^(div|span)$/.test(end.localName) && blank(end))
    .flatMap((end) => [end, ...childrenOf(end)]);
  const members = sliders.length > 0 ? children.filter((child) => !blank(child)) : [];
  const [first, second] = sliders.length > 0 ? members.slice(0, 2).map(rectOf) : [];
  if (!first || !second || !level(first, second) || heightOf(first) > 80) return undefined;
  for (const slider of sliders.filter((each) => styleOf(each).position === "absolute" && filled(styleOf(each)))) {
    const at = rectOf(slider);
    const chosen = members.find(
      (member) => Math.abs(rectOf(member).left - at.left) <= 6 && Math.abs(rectOf(member).right - at.right) <= 6,
    );
    if (chosen)
      return { kind: heightOf(at) <= 6 ? "tabs" : "segments", members: new Set(members), chosen: new Set([chosen]) };
  }
  return undefined;
}

const stripIn = memo((parent: Element): Strip | undefined => {
  if (parent.childElementCount < 2 || parent.childElementCount > MOST || /^(dt|pre|code)$/.test(parent.localName))
    return undefined;
  const children = childrenOf(parent);
  const states = children.map(stateOf);
  // A page may mark all but the chosen one.
  const byDefault = children.length > 2 && states.filter((state) => state !== false).length === 1;
  const marked = children.filter((_, i) => states[i] ?? byDefault);
  if (chipHolders.has(parent))
    return { kind: "chips", members: new Set(children), chosen: new Set(children.filter(stateOf)) };
  const sliding =
    marked.length === 0 &&
    children.length > 2 &&
    children.length <= 10 &&
    parent.localName === "div" &&
    slidingStrip(children);
  if (sliding) return sliding;
  if (marked.length === 0 && new Set(children.map(dressOf)).size !== 2) return undefined;
  const model = marked[0] ?? (children.at(-1) as Element);
  const members = membersLike(model, children);
  const [first, second] = members.slice(0, 2).map(rectOf);
  if (!first || !second) return undefined;
  const marks = `${marksOf(model)} ${marksOf(parent)}`;
  const strip = !OTHERS.test(marks) && ((level(first, second) && heightOf(first) <= 80) || TABS.test(marks));
  const odd = strip && marked.length === 0 ? oddOneOut(members) : undefined;
  const chosen = odd ? [odd] : marked;
  const several = marked.length > 1 && (CHIPS.test(marks) || members.every(isPill)) ? "chips" : undefined;
  const kind = strip && (chosen.length === 1 ? kindOf(parent, members, chosen[0] as Element, !odd) : several);
  if (kind === "chips" && members.length === children.length) chipHolders.add(parent);
  return kind || marked.length > 0
    ? { kind: kind || "entries", members: new Set(members), chosen: new Set(chosen) }
    : undefined;
});

/** Whether a box holds a strip of tabs. */
export function holdsTabs(box: Element): boolean {
  return stripIn(box)?.kind === "tabs";
}

/** What a control is among its like. */
export function amongPeers(control: Element): Look | undefined {
  const parent = parentOf(control);
  const wrapped = parent?.localName === "li" && parent.firstElementChild === control;
  const member = wrapped ? parent : control;
  // A link that leads to another page is a link, whatever it is drawn as.
  const link = control.hasAttribute("href") && control.matches("a:not([href^='#'], [href^=javascript])");
  if (link && !stateOf(member)) return undefined;
  const holder = parentOf(member);
  const strip = holder ? stripIn(holder) : undefined;
  const kind = strip?.members.has(member) ? strip.kind : "entries";
  // Several records may be "active", and none of them the chosen one.
  const several =
    kind === "entries" && (strip?.chosen.size ?? 0) > 1 && !/\b(selected|checked)\b/.test(marksOf(member));
  const chosen = !several && (strip?.chosen.has(member) || stateOf(member) === true);
  if (link) return chosen ? { selected: true } : undefined;
  if (kind === "tabs" || (/\btab(?= |$)/.test(marksOf(member)) && stateOf(member)))
    return { role: "tab", selected: chosen };
  if (kind === "segments" && wordy(control)) return { role: "radio", tick: chosen };
  // An icon in a strip is as often a switch of its own, as bold and italic are.
  const toggles =
    kind !== "entries" ||
    (chosen && /\b(toggle|chip|tag)\b/.test(marksOf(control)) && !/menu|drop|nav/.test(marksOf(control)));
  if (toggles) return { role: "button", tick: chosen };
  return chosen ? { selected: true } : undefined;
}
