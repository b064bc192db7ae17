// What takes the presses for a label: its shape, its card, or the link that is stretched over its card.

import { isKnown } from "./identity";
import { area, centre, overlap, type Rect, rectOf, styleOf, viewport } from "./layout";
import { isPage, spokenText } from "./name";
import { closestControl, controlRole, disabled, explicitRole } from "./role";
import { closest, is, parentOf, rootOf, within } from "./tree";

const CONTROLS = "a[href], button, input, select, textarea, [role=button], [onclick], [tabindex]";
/** A style sheet switches these off by letting the pointer through them. */
const SWITCHED_OFF = "[class*=disabled], [class*=btn], [class*=button], [aria-busy=true], [onclick], [tabindex]";

const letsThrough = (element: Element) => styleOf(element).pointerEvents === "none";
const share = (part: Rect, of: Rect) => area(overlap(part, of)) / area(part);

/** The smallest part of the page that holds both, unless that is as good as the whole page. */
function cardOf(label: Element, hit: Element): Element | undefined {
  const card = closest(label, (each) => within(hit, each));
  return card && !isPage(card) && area(rectOf(card)) < 0.6 * area(viewport()) ? card : undefined;
}

/** Whether it is only a caption that lets the pointer through, and no control or region that is switched off. */
function isCaption(label: Element): boolean {
  if (!letsThrough(label)) return false;
  for (let each: Element | null = label; each && letsThrough(each); each = parentOf(each)) {
    if (controlRole(each) || is(each, SWITCHED_OFF) || styleOf(each).cursor === "not-allowed") return false;
    // Controls on a card take the pointer back.
    if ([...each.querySelectorAll(CONTROLS)].some(letsThrough)) return false;
  }
  return true;
}

function isItsShape(shape: SVGElement, label: SVGElement): boolean {
  const drawing = label.ownerSVGElement;
  if (!drawing || shape.ownerSVGElement !== drawing || shape instanceof SVGTextContentElement) return false;
  const group = closest(label, (each) => each.contains(shape));
  const grouped = group !== drawing && (group?.querySelectorAll("text").length ?? 0) <= 3;
  if (!grouped && area(rectOf(shape)) > area(rectOf(drawing)) / 2) return false; // the ground of the whole drawing
  // A drawing is painted in the order of its markup.
  if (label.compareDocumentPosition(shape) & Node.DOCUMENT_POSITION_PRECEDING) return true;
  const { fill, fillOpacity, opacity } = styleOf(shape);
  return grouped && (/^(none|rgba\(.*, 0\))$/.test(fill) || fillOpacity === "0" || opacity === "0");
}

/** Whether a label is drawn over an element. An animation has it take the pointer for a moment, unseen by the page. */
function liesOver(label: Element, hit: Element): boolean {
  const shared = overlap(rectOf(label), rectOf(hit));
  if (!shared) return false;
  const { x, y } = centre(shared);
  const taking = label.animate({ pointerEvents: ["auto", "auto"] }, 1000);
  const stack = rootOf(label).elementsFromPoint(x, y);
  taking.cancel();
  return stack.includes(label) && stack.indexOf(label) < stack.indexOf(hit);
}

function isItsGround(hit: Element, label: Element): boolean {
  if (label.closest("label")?.control === hit) return true;
  const card = cardOf(label, hit);
  if (!card || disabled(hit)) return false;
  const own = card === hit || (spokenText(hit) === "" && share(rectOf(card), rectOf(hit)) > 0.5);
  const pressable = (each: Element) =>
    !isPage(each) &&
    (controlRole(each) !== "" || isKnown(each) || each.hasAttribute("onclick") || styleOf(each).cursor === "pointer");
  return own && closest(hit, pressable) !== undefined && liesOver(label, hit);
}

/** Whether a link or a button is a sheet of glass over a card: itself, or by a box that its style adds. */
function isStretched(link: Element, card: Element): boolean {
  const clear = (style: CSSStyleDeclaration) =>
    style.position === "absolute" &&
    (style.opacity === "0" ||
      (/^rgba\(.*, 0(\.0\d*)?\)$/.test(style.backgroundColor) && style.backgroundImage === "none"));
  if (clear(styleOf(link))) return share(rectOf(card), rectOf(link)) > 0.8 && share(rectOf(link), rectOf(card)) > 0.8;
  return ["::after", "::before"].some((part) => {
    const style = getComputedStyle(link, part);
    return style.content === '""' && clear(style) && (link as HTMLElement).offsetParent === card;
  });
}

function isItsLink(hit: Element, label: Element): boolean {
  const link = closestControl(hit);
  if (!(link instanceof HTMLElement) || !/^(link|button)$/.test(controlRole(link)) || disabled(link)) return false;
  const card = link.offsetParent;
  if (
    !card ||
    !cardOf(card, link) ||
    !within(label, card) ||
    closest(label, (each) => is(each, CONTROLS) && !within(card, each))
  )
    return false;
  // Several of them lie over a list, and only the last takes the pointer.
  const stretched = [...card.querySelectorAll("a[href], button, [role=link], [role=button]")].filter((each) =>
    isStretched(each, card),
  );
  return stretched.length === 1 && stretched[0] === link;
}

/** Whether a press on `hit`, which is no part of `target`, is what a person means by pressing that. */
export function backs(hit: Element, target: Element): boolean {
  // A slider's handle may leave the pointer to its track.
  const track = explicitRole(target) === "slider" && letsThrough(target) ? parentOf(target) : null;
  if (track) return !letsThrough(track) && within(hit, track);
  if (controlRole(target) !== "") return false;
  if (isItsLink(hit, target)) return true;
  if (!isCaption(target)) return false;
  return hit instanceof SVGElement && target instanceof SVGElement ? isItsShape(hit, target) : isItsGround(hit, target);
}
