// Gathers what a capture says of a document's build: its areas, its lists and its labelled values.

import { rendered } from "../dom/layout";
import { isField } from "../dom/name";
import { tickOf } from "../dom/role";
import { UNSPOKEN } from "../dom/strings";
import { childrenOf, parentOf, tagOf } from "../dom/tree";
import { linesIn } from "../see/lines";
import { type AreaFacts, Areas, kinship, layerAround } from "./areas";
import { sectionOf } from "./context";
import type { Facts } from "./describe";
import { noteLayer } from "./layers";
import { drawnAsHead, Lists, memberAround, type PageRecord, spanningInto } from "./records";
import { describeRun, type Run } from "./runs";
import { type LabelledValue, valuesIn } from "./values";

export interface Structure {
  areas: AreaFacts[];
  runs: Run[];
  values: LabelledValue[];
  kinship: number[];
}

const MOST_VALUES = 200;

/** The section of an element, given all the headings in document order. */
function sectionBefore(element: Element, headings: Element[]): string {
  let [from, to] = [0, headings.length];
  while (from < to) {
    const middle = (from + to) >> 1;
    if (headings[middle]?.compareDocumentPosition(element) === Node.DOCUMENT_POSITION_FOLLOWING) from = middle + 1;
    else to = middle;
  }
  return sectionOf(element, headings.slice(Math.max(0, from - 12), from));
}

export class Surveyor {
  private readonly areas = new Areas();
  private readonly lists = new Lists();
  private readonly kinship: number[] = [];
  private readonly controls = new Set<Element>();
  private last?: Element;

  /** Places the next control, in document order. */
  place(control: Element, facts: Facts, shown: boolean): void {
    if (!/^(navigation|banner|contentinfo)$/.test(facts.landmark ?? "")) facts.record = this.lists.place(control);
    if (shown) facts.area = this.areas.of(control);
    this.kinship.push(kinship(this.last, control));
    this.last = control;
    if (!shown) return;
    this.controls.add(control);
    noteLayer(layerAround(control));
  }

  /** Looks through what holds no control too. */
  private readText(scope: Element): LabelledValue[] {
    const working = new Set<Element>();
    for (const control of this.controls) {
      // A value may be a link, or have an icon that copies it.
      if (
        control.localName === "a" ||
        (!isField(control) && tickOf(control) === undefined && linesIn(control).length === 0)
      )
        continue;
      for (let each: Element | null = control; each && !working.has(each); each = parentOf(each)) working.add(each);
    }
    const values: LabelledValue[] = [];
    const visit = (box: Element) => {
      if (UNSPOKEN.has(tagOf(box)) || /^(svg|select|nav|pre)$/.test(tagOf(box)) || this.controls.has(box)) return;
      const children = childrenOf(box);
      if (children.length === 0 || !rendered(box)) return;
      const member = memberAround(box);
      const record = member?.records[member.position - 1]?.[0] === box && member.records.length > 1;
      if (record) this.lists.number(member.records);
      const cells = children.length >= 6 ? memberAround(children.at(-1) as Element)?.records : undefined;
      if (cells && (cells[0] as PageRecord).length > 1) this.lists.number(cells);
      if (
        values.length < MOST_VALUES &&
        !(record && tagOf(box) === "tr" && children.length + spanningInto(box).length > 2) &&
        !drawnAsHead(box)
      )
        values.push(...valuesIn(box, working));
      // What a long list's records say is in their fields.
      if (!record || member.records.length <= 12) children.forEach(visit);
    };
    visit(scope);
    return values;
  }

  finish(scope: Element, withText: boolean, headings: Element[]): Structure {
    const values = withText ? this.readText(scope) : [];
    const runs = this.lists.all().flatMap(([records, number]) => {
      const run = describeRun(number, records);
      return run ? { ...run, name: sectionBefore(records[0]?.[0] as Element, headings) || undefined } : [];
    });
    return { areas: this.areas.facts(), runs, values, kinship: this.kinship };
  }
}
