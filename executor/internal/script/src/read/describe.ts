// An element's own facts. The field names are those of the Element message.

import { frameIdOf } from "../dom/frames";
import { type Identity, identify } from "../dom/identity";
import { type Rect, rectOf, rendered, surfaceOf } from "../dom/layout";
import { isField, isPage, spokenText } from "../dom/name";
import * as role from "../dom/role";
import { partsOf } from "../dom/row";
import { isSensitive } from "../dom/sensitive";
import { attribute, cut, fold, hasWords } from "../dom/strings";
import { focusedElement, referenced } from "../dom/tree";
import { entriesOf, entryLabel } from "../see/dropdown";
import { ligatureOf, withoutPictures } from "../see/glyphs";
import { lookOf, seenRole } from "../see/look";
import { showsChoice } from "../see/naming";
import { captionOf } from "./caption";
import { shownValue } from "./field-text";
import { descriptionOf, formatOf, hintOf } from "./hint";
import { type PagingFacts, pagingOf } from "./paging";
import type { RecordFacts } from "./records";

const LONGEST_ROW = 160;

export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** A false or empty fact is left undefined, which keeps it out of the JSON. */
export interface Facts {
  /** The identity's id, for which the executor puts a ref. */
  ref: string;
  role: string;
  name: string;
  box: Box;
  value?: string;
  checked?: boolean;
  selected?: true;
  disabled?: true;
  focused?: true;
  required?: true;
  covered?: true;
  section?: string;
  row?: string;
  href?: string;
  options?: { label: string; value: string; selected?: true; disabled?: true }[];
  expanded?: boolean;
  editable?: true;
  input_type?: string;
  placeholder?: string;
  hint?: string;
  in_viewport?: true;
  hidden?: true;
  revealed_by?: string;
  form?: number;
  default_button?: true;
  landmark?: string;
  invalid?: string;
  filled?: true;
  read_only?: true;
  range?: { min?: number; max?: number; step?: number };
  clears_on_scroll?: true;
  opens_on_hover?: true;
  paging?: PagingFacts;
  record?: RecordFacts;
  caption?: string;
  sensitive?: true;
  description?: string;
  format?: string;
  inferred?: true;
  area?: number;
}

export function flag(value: boolean): true | undefined {
  return value || undefined;
}

export function boxOf({ left, top, right, bottom }: Rect): Box {
  return { x: Math.round(left), y: Math.round(top), width: Math.round(right - left), height: Math.round(bottom - top) };
}

/** What a reader sees of an element's row. */
function rowText({ element, row }: Identity): string {
  if (!row) return "";
  const hidden = !rendered(element);
  let text = "";
  for (const part of partsOf(row, element)) {
    if (text.length > LONGEST_ROW) break;
    if ((hidden || rendered(part.holder)) && !ligatureOf(part.holder)) text += ` ${part.text}`;
  }
  return hasWords(text) ? cut(withoutPictures(text.trim()), LONGEST_ROW) : "";
}

function rangeOf(element: Element): Facts["range"] {
  const slider = element.matches("input[type=range]");
  const number = (native: string, aria: string, usual: number) => {
    const value = Number.parseFloat(element.getAttribute(native) ?? element.getAttribute(aria) ?? "");
    return Math.abs(value) < Number.MAX_SAFE_INTEGER ? value : slider ? usual : undefined;
  };
  return {
    min: number("min", "aria-valuemin", 0),
    max: number("max", "aria-valuemax", 100),
    step: number("step", "step", 1),
  };
}

function complaintOf(element: Element): string {
  if (element.getAttribute("aria-invalid") === "true") {
    const notes = [...referenced(element, "aria-errormessage"), ...referenced(element, "aria-describedby")];
    return cut(notes.map(spokenText).find(Boolean) ?? "invalid", 200);
  }
  return element.matches(":user-invalid") ? (element as HTMLInputElement).validationMessage : "";
}

function describeField(element: Element, facts: Facts): void {
  const value = shownValue(element);
  facts.sensitive = flag(isSensitive(element));
  facts.value = facts.sensitive ? undefined : cut(value, 2000) || undefined;
  facts.filled = flag(value !== "");
  facts.read_only = flag(role.readOnly(element));
  facts.editable = flag(role.takesText(element) && !facts.read_only);
  facts.placeholder = attribute(element, "placeholder") || undefined;
  facts.format = formatOf(element) || undefined;
  if (role.isPassword(element)) facts.input_type = "password";
  if (facts.role === "slider" || facts.role === "spinbutton") facts.range = rangeOf(element);
  if (element instanceof HTMLSelectElement) {
    facts.input_type = element.multiple ? "select-multiple" : "select";
    facts.options = [...element.options]
      .filter((option) => !option.hidden)
      .map((option) => ({
        label: fold(option.label),
        value: option.value,
        selected: flag(option.selected),
        disabled: flag(option.matches(":disabled")),
      }));
  }
  const { list, expanded } = lookOf(element);
  if (list && !expanded && !facts.editable)
    facts.options = entriesOf(list).map((entry) => ({
      label: entryLabel(entry),
      value: entry.getAttribute("data-value") ?? "",
      selected: flag(entryLabel(entry) === value),
    }));
}

export function describe(identity: Identity, kind: string): Facts {
  const { id, element, name } = identity;
  const tick = role.tickOf(element);
  const stated = element.matches("[aria-selected=true]")
    ? "true"
    : (element.getAttribute("aria-current") ?? element.getAttribute("aria-selected"));
  const look = lookOf(element);
  const facts: Facts = {
    ref: String(id),
    role: look.role ?? kind,
    inferred: flag(look.role !== undefined || look.tick !== undefined),
    name,
    box: boxOf(rectOf(surfaceOf(element))),
    checked: typeof tick === "boolean" ? tick : undefined,
    selected: flag(stated === null ? look.selected === true : stated !== "false"),
    disabled: flag(role.disabled(element)),
    focused: flag(element.matches(":focus") && element === focusedElement() && !frameIdOf(element)),
    expanded: role.expandedOf(element),
    hint: hintOf(element, name) || undefined,
    caption: captionOf(element, name) || undefined,
    row: rowText(identity) || undefined,
    paging: pagingOf(element, name),
  };
  if (element instanceof HTMLAnchorElement || element instanceof HTMLAreaElement)
    facts.href = cut(element.href, 2000) || undefined;
  if (facts.role === "link") return facts;
  if (element.matches("input, button, textarea")) facts.input_type = (element as HTMLInputElement).type;
  const holdsValue = isField(element) || showsChoice(element) || facts.role === "slider" || facts.input_type === "file";
  if (holdsValue) describeField(element, facts);
  if (holdsValue || tick !== undefined) facts.description = descriptionOf(element, name) || undefined;
  facts.required = flag(element.matches(":required, [aria-required=true]"));
  facts.invalid = complaintOf(element) || undefined;
  return facts;
}

/** The facts of any element, whether or not a capture would list it. */
export function describeAny(element: Element): Facts {
  const plain = isPage(element) ? "document" : element.localName === "canvas" ? "canvas" : "clickable";
  return describe(identify(element), seenRole(element) || plain);
}
