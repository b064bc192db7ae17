// What the style sheets say, so that a large page needs no computed style for each of its elements.

import { memo } from "./memo";

export interface HoverRule {
  trigger: string;
  shown: string;
  /** Whether it turns the element on, where another rule might only brighten or move it. */
  switches: boolean;
}

export interface SheetFacts {
  /** False if a sheet is from another origin: then the lists below are incomplete. */
  complete: boolean;
  /** Selectors of the elements that are given a pointer or a grabbing cursor. */
  pointer: string[];
  /** Those of them that have it only while hovered. */
  pointerOnHover: string[];
  /** Selectors of the elements that change their fill under the pointer. */
  lit: string[];
  /** Selectors of the elements that are given text before or after. */
  generated: string[];
  /** For each rule that shows one element while another is hovered, the selectors of the two. */
  hover: HoverRule[];
}

const known = new WeakMap<CSSStyleSheet, { rules: number; facts: SheetFacts }>();

function emptyFacts(): SheetFacts {
  return { complete: true, pointer: [], pointerOnHover: [], lit: [], generated: [], hover: [] };
}

function merge(into: SheetFacts, from: SheetFacts): void {
  into.complete &&= from.complete;
  into.pointer.push(...from.pointer);
  into.pointerOnHover.push(...from.pointerOnHover);
  into.lit.push(...from.lit);
  into.generated.push(...from.generated);
  into.hover.push(...from.hover);
}

function valid(selector: string): boolean {
  return CSS.supports(`selector(${selector})`);
}

function readRule(rule: CSSStyleRule, facts: SheetFacts, nested: boolean): void {
  const { cursor, content, display, visibility, opacity, maxHeight, left } = rule.style;
  const pointer = /pointer|grab|move|var\(/.test(cursor);
  const generated = /["'].*[^\s"'\uE000-\uF8FF].*["']|attr\(|var\(/.test(content);
  const switches = (display !== "" && display !== "none") || visibility === "visible";
  const shows = switches || opacity === "1" || maxHeight + left !== "";
  if (nested && (pointer || generated)) facts.complete = false;
  const onHover = rule.selectorText.includes(":hover");
  const lights = onHover && rule.style.cssText.includes("background");
  if (nested || !(pointer || generated || lights || (shows && onHover))) return;
  for (const selector of rule.selectorText.split(/,(?![^(]*\))/)) {
    const plain = selector.replace(/::?(before|after)|:hover/g, "").trim() || "*";
    if (!valid(plain)) {
      if (pointer) facts.complete = false;
      continue;
    }
    if (pointer) facts.pointer.push(plain);
    if (cursor === "pointer" && selector.endsWith(":hover") && plain !== "*") facts.pointerOnHover.push(plain);
    if (lights && /:hover(\s*>?\s*td)?$/.test(selector) && !/^(\*|a|button)$/.test(plain)) facts.lit.push(plain);
    if (generated) facts.generated.push(plain);
    const trigger = shows ? /^(.+):hover\s*[\s>+~]\s*\S/.exec(selector.trim())?.[1] : undefined;
    if (trigger && valid(trigger))
      facts.hover.push({ trigger: trigger.replaceAll(":hover", ""), shown: plain, switches });
  }
}

function readRules(rules: CSSRuleList, facts: SheetFacts, nested: boolean): void {
  for (const rule of rules) {
    if (rule instanceof CSSStyleRule) readRule(rule, facts, nested);
    if (rule instanceof CSSImportRule) {
      if (rule.styleSheet) merge(facts, readSheet(rule.styleSheet));
      else facts.complete = false;
    } else if ("cssRules" in rule) {
      const scoped = rule instanceof CSSStyleRule || rule.constructor.name === "CSSScopeRule";
      readRules(rule.cssRules as CSSRuleList, facts, nested || scoped);
    }
  }
}

function readSheet(sheet: CSSStyleSheet): SheetFacts {
  const facts = emptyFacts();
  try {
    const rules = sheet.cssRules;
    const before = known.get(sheet);
    if (before?.rules === rules.length) return before.facts;
    readRules(rules, facts, false);
    if (facts.complete) known.set(sheet, { rules: rules.length, facts });
  } catch {
    facts.complete = false;
  }
  return facts;
}

export const sheetFacts = memo((root: Document): SheetFacts => {
  const facts = emptyFacts();
  for (const sheet of [...root.styleSheets, ...root.adoptedStyleSheets]) merge(facts, readSheet(sheet));
  return facts;
});

/** The document's elements that any of the selectors matches. */
export function matching(selectors: string[]): Set<Element> {
  return new Set(selectors.length > 0 ? document.querySelectorAll(selectors.join(",")) : []);
}

/** The same question, for when it is asked of few of the document's elements. */
export function matcher(selectors: string[]): Pick<Set<Element>, "has"> {
  const list = selectors.join(",");
  return { has: (element) => list !== "" && element.matches(list) };
}

export const shownOnHover = memo((root: Document) => matcher(sheetFacts(root).hover.map((rule) => rule.shown)));

export const switchedOnHover = memo((root: Document) =>
  matcher(sheetFacts(root).hover.flatMap((rule) => (rule.switches ? rule.shown : []))),
);
