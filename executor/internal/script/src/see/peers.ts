// Runs of like controls of which one stands out: tabs, segmented buttons, chips and a sidebar's entries.

import { rectOf, rendered, styleOf } from "../dom/layout";
import { memo } from "../dom/memo";
import { controlRole, explicitRole } from "../dom/role";
import { childrenOf, parentOf } from "../dom/tree";
import type { Look } from "./look";
import { markedState, marksOf } from "./marks";
import { alphaOf, framed, hasEdge, heightOf, level } from "./paint";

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
  return hasEdge(style, "bottom") && !hasEdge(style, "left");
}

/** The one member that is painted unlike all the others. The pointer repaints one too, and proves nothing. */
function oddOneOut(members: Element[]): Element | undefined {
  const paint = (member: Element) => {
    const { backgroundColor, borderBottomColor, color } = styleOf(member);
    return `${backgroundColor} ${borderBottomColor} ${color}`;
  };
  const dress = (member: Element) => `${member.getAttribute("class")} ${member.getAttribute("style")}`;
  const groups = [...Map.groupBy(members, dress).values()];
  if (groups.length !== 2) return undefined;
  const [a, b] = groups as [Element[], Element[]];
  if (paint(a[0] as Element) === paint(b[0] as Element)) return undefined;
  const lone = groups.filter((group) => group.length === 1).flat();
  if (lone.length === 1) return lone[0];
  const marked = lone.filter((member) => underlined(member) || alphaOf(styleOf(member).backgroundColor) > 0.02);
  return marked.length === 1 ? marked[0] : undefined;
}

const stripIn = memo((parent: Element): Strip | undefined => {
  if (parent.childElementCount < 2 || parent.childElementCount > MOST) return undefined;
  const children = childrenOf(parent);
  const marked = children.filter(stateOf);
  const varied = () =>
    new Set(children.map((child) => child.getAttribute("class") ?? child.getAttribute("style"))).size === 2;
  if (marked.length === 0 && !varied() && !CHIPS.test(marksOf(children[0]))) return undefined;
  const model = marked[0] ?? (children.at(-1) as Element);
  const shares = (each: Element) =>
    each.classList.length === 0 ||
    model.classList.length <= 1 ||
    [...each.classList].some((name) => model.classList.contains(name));
  const members = children.filter((each) => each.localName === model.localName && shares(each) && rendered(each));
  const [first, second] = members.map(rectOf);
  if (!first || !second) return undefined;
  const strip = (kind: Strip["kind"], chosen: Element[]): Strip => ({
    kind,
    members: new Set(members),
    chosen: new Set(chosen),
  });
  const marks = `${marksOf(model)} ${marksOf(parent)}`;
  const across = level(first, second) && heightOf(first) <= 80;
  const tabs = TABS.test(marks) || explicitRole(parent) === "tablist";
  if (OTHERS.test(marks) || (!across && !tabs)) return marked.length > 0 ? strip("entries", marked) : undefined;
  if (marked.length === 0 && members.some((each) => each.matches(":disabled"))) return undefined;
  const odd = marked.length === 0 ? oddOneOut(members) : undefined;
  const chosen = odd ? [odd] : marked;
  const one = chosen.length === 1 ? chosen[0] : undefined;
  const plain = members.find((each) => each !== one) as Element;
  if (
    one &&
    (tabs ||
      (underlined(one) && (!underlined(plain) || styleOf(plain).borderBottomColor !== styleOf(one).borderBottomColor)))
  )
    return strip("tabs", chosen);
  if (CHIPS.test(marks) && !odd) return marked.length > 0 ? strip("chips", marked) : undefined;
  const touching =
    Math.abs(second.left - first.right) <= 4 &&
    (framed(parent) || framed(model) || alphaOf(styleOf(parent).backgroundColor) > 0.02);
  const navigates = parent.closest("nav, header, [role=navigation]") !== null || /\bnav\b/.test(marks);
  if (
    one &&
    !navigates &&
    (odd
      ? touching && members.length > 2 && /segment|toggle|radio|^\s*$/.test(marks)
      : SEGMENTS.test(marks) || touching || framed(plain))
  )
    return strip("segments", chosen);
  return marked.length > 0 ? strip("entries", marked) : undefined;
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
  const holder = parentOf(member);
  const strip = holder ? stripIn(holder) : undefined;
  if (!strip?.members.has(member))
    return markedState(control) && controlRole(control) !== "button" ? { selected: true } : undefined;
  const chosen = strip.chosen.has(member);
  // A link that leads to another page is a link, whatever it is drawn as.
  if (strip.kind === "entries" || control.matches("a[href]:not([href^='#'], [href^=javascript])"))
    return chosen ? { selected: true } : undefined;
  if (strip.kind === "tabs") return { role: "tab", selected: chosen };
  // An icon in a strip is as often a switch of its own, as bold and italic are.
  if (strip.kind === "chips" || !/[\p{L}\p{N}]{2}|\d/u.test(control.textContent ?? "")) return { tick: chosen };
  return { role: "radio", tick: chosen };
}
