// The parts of a page that a person sees as one: navigation, tabs, toolbars, forms, and the layers on top.

import { floats, rectOf, rendered, styleOf, viewport } from "../dom/layout";
import { memo } from "../dom/memo";
import { spokenText, statedName } from "../dom/name";
import { explicitRole } from "../dom/role";
import { cut } from "../dom/strings";
import { closest, is, parentOf, within } from "../dom/tree";
import { withoutPictures } from "../see/glyphs";
import { linesIn } from "../see/lines";
import { marksOf } from "../see/marks";
import { heightOf, widthOf } from "../see/paint";
import { holdsTabs } from "../see/peers";
import { landmarkRole } from "./context";

/** The field names are those of the Area message. */
export interface AreaFacts {
  number: number;
  kind: string;
  name?: string;
  parent?: number;
  layer?: number;
}

const NAVIGATION =
  /(^| )([a-z]+-)*(side-?bar|side-?nav|side-menu|nav|navbar|navigation|nav-(list|menu|links|tabs))(?= |$)/;
const MENU = /\b(menu|dropdown|popup|popover|popper|flyout|options|suggestions|listbox|picker|drop)\b/;
const DRAWER =
  /\b(drawer|offcanvas|tray|slide-?(over|out|panel)|side-?(panel|sheet))(-(content|panel|paper|wrapper|container))?(?= |$)/;
const TOAST = /\b(toasts?|snackbar|notistack)\b/;

function fillsASide(element: Element): boolean {
  const [box, view] = [rectOf(element), viewport()];
  const atEdge = box.left <= 80 || box.right >= view.right - 20;
  return atEdge && heightOf(box) >= 0.7 * heightOf(view) && widthOf(box) >= 40 && widthOf(box) <= 0.6 * widthOf(view);
}

/** The kind of layer that an element is; "" if it is part of the page itself. */
export const layerKind = memo((element: Element): string => {
  const role = explicitRole(element);
  const marks = marksOf(element);
  if (landmarkRole(element) === "dialog") return DRAWER.test(marks) ? "drawer" : "dialog";
  if (element === document.body || !floats(element)) return "";
  const { position, boxShadow, zIndex } = styleOf(element);
  const [box, view] = [rectOf(element), viewport()];
  if (position === "fixed" && (TOAST.test(marks) || /^(status|alert)$/.test(role))) return "toast";
  // Bars and sidebars are pinned too, but for good.
  const pinned =
    widthOf(box) >= 0.9 * widthOf(view) ||
    /nav|side-?bar|header|footer/.test(marks) ||
    is(element, "nav, header, footer");
  if (DRAWER.test(marks))
    return /permanent|docked|navigation/.test(marks) ||
      (position !== "fixed" && boxShadow === "none" && !/tray|drawer/.test(marks))
      ? ""
      : "drawer";
  if (
    pinned ||
    element.childElementCount === 0 ||
    role === "tooltip" ||
    /\b(tooltip|icon|arrow|item)(?= |$)/.test(marks)
  )
    return "";
  if (fillsASide(element) && role !== "menu")
    return boxShadow !== "none" && position === "fixed" && box.left > 80 ? "drawer" : "";
  const portal =
    position === "absolute" && parentOf(element) === document.body && widthOf(box) < 0.5 * widthOf(view) && box.top > 0;
  const holdsList = () => element.querySelector(":scope > :is([role=menu], [role=listbox])") !== null;
  const lifted = zIndex !== "auto" || boxShadow !== "none" || portal;
  if (
    /^(menu|listbox)$/.test(role) ||
    (MENU.test(marks) && lifted && linesIn(element).length > 0) ||
    is(element, ":popover-open") ||
    holdsList()
  )
    return "menu";
  const shadow =
    boxShadow === "none" && position === "fixed" ? styleOf(element.firstElementChild as Element).boxShadow : boxShadow;
  const raised = shadow !== "none" && !shadow.includes("inset") && (position === "fixed" || Number(zIndex) >= 10);
  if (!raised && !(portal && element.nextElementSibling === null && element.previousElementSibling !== null)) return "";
  return raised && element.querySelector("input, textarea, h1, h2, h3, h4") ? "dialog" : "menu";
});

function partKind(element: Element): string {
  const tag = element.localName;
  if (tag === "form" || tag === "svg") return tag === "form" ? "form" : "drawing";
  if (
    /^(tr|td|th|tbody|table|li|p|span|a|button|label|body|html|dt|pre|code)$/.test(tag) &&
    !element.hasAttribute("role")
  )
    return "";
  const [role, marks] = [explicitRole(element), marksOf(element)];
  if (role === "tablist" || holdsTabs(element)) return "tabs";
  if (role === "toolbar" || /\btool-?bar(?= |$)/.test(marks)) return "toolbar";
  if (tag === "nav" || role === "navigation" || role === "menubar") return "navigation";
  const small = () => heightOf(rectOf(element)) < 120 || widthOf(rectOf(element)) < 0.35 * innerWidth;
  const sidebar = () => element.childElementCount > 2 && rectOf(element).left <= 80 && fillsASide(element);
  const holdsFields = () => element.querySelectorAll("input:not([type=hidden]), select, textarea").length > 1;
  const drawn =
    NAVIGATION.test(`${marks} ${element.getAttribute("id") ?? ""}`.trim()) ||
    tag === "aside" ||
    (sidebar() &&
      widthOf(rectOf(element)) <= 320 &&
      styleOf(element).display !== "inline" &&
      element.nextElementSibling !== null);
  return drawn && small() && !holdsFields() ? "navigation" : "";
}

export interface Area {
  element: Element;
  kind: string;
  outer?: Area;
}

const LAYERS = /^(dialog|drawer|menu|toast)$/;

export const areaAround = memo((element: Element): Area | undefined => {
  const parent = parentOf(element);
  const outer = parent ? areaAround(parent) : undefined;
  const kind = layerKind(element) || partKind(element);
  // A dialog and its backdrop are one thing, and so are a sidebar and its lists.
  const modal = (each = "") => /^(dialog|drawer)$/.test(each);
  const same = kind === outer?.kind || (modal(kind) && modal(outer?.kind));
  const stacked = modal(kind) && same && linesIn(element)[0]?.holder !== linesIn((outer as Area).element)[0]?.holder;
  return kind && (!same || stacked) ? { element, kind, outer } : outer;
});

export function layerAround(element: Element): Area | undefined {
  let area = areaAround(element);
  while (area && !LAYERS.test(area.kind)) area = area.outer;
  return area;
}

export function areaName({ element, kind }: Area): string {
  const inner = /^(dialog|drawer)$/.test(kind) ? element.querySelector("[role=dialog], [role=alertdialog]") : null;
  const stated = statedName(inner ?? element);
  if (stated || !/^(dialog|drawer)$/.test(kind)) return cut(stated, 100);
  const title = [...element.querySelectorAll("h1, h2, h3, h4, h5, [role=heading], [class*=itle]")].find(rendered);
  return cut(
    (title && linesIn(title)[0]?.text) ?? linesIn(element)[0]?.text ?? withoutPictures(spokenText(element)),
    100,
  );
}

/** How high an element lies: the z-index of its outermost box that has one. */
function heightInStack(element: Element): number {
  if (closest(element, (each) => is(each, ":modal, :popover-open"))) return Infinity;
  let height = 0;
  for (let each: Element | null = element; each; each = parentOf(each)) height = Number(styleOf(each).zIndex) || height;
  return height;
}

/** Numbers the areas as their controls are met. */
export class Areas {
  private readonly numbers = new Map<Area, number>();

  private number(area: Area | undefined): number | undefined {
    if (area && !this.numbers.has(area)) {
      this.number(area.outer);
      this.numbers.set(area, this.numbers.size + 1);
    }
    return area && this.numbers.get(area);
  }

  of(control: Element): number | undefined {
    const parent = parentOf(control);
    return this.number(parent ? areaAround(parent) : undefined);
  }

  facts(): AreaFacts[] {
    const layers = [...this.numbers.keys()].filter(({ kind }) => LAYERS.test(kind));
    layers.sort((a, b) =>
      within(b.element, a.element) ? -1 : heightInStack(a.element) - heightInStack(b.element) || 0,
    );
    return [...this.numbers].map(([area, number]) => ({
      number,
      kind: area.kind,
      name: areaName(area) || undefined,
      parent: this.number(area.outer),
      layer: layers.indexOf(area) + 1 || undefined,
    }));
  }
}

const depthOf = memo((element: Element): number => {
  const parent = parentOf(element);
  return parent ? depthOf(parent) + 1 : 1;
});

/** How deep the smallest box lies that holds both elements. */
export function kinship(one: Element | undefined, other: Element): number {
  let [a, b]: (Element | null | undefined)[] = [one, other];
  while (a && b && a !== b) {
    if (depthOf(a) > depthOf(b)) a = parentOf(a);
    else b = parentOf(b);
  }
  return a && b ? depthOf(a) : 0;
}
