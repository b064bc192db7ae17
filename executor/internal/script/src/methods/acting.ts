// The methods that guard an action and wait for it to settle.

import { forgetRewriting } from "../act/commit";
import { dropMiss, pickUp, scrollBack } from "../act/drop";
import * as fields from "../act/fields";
import * as gesture from "../act/gesture";
import { aim, passThrough, requireUsable, resolve } from "../act/guard";
import type { Plan } from "../act/judge";
import { noteSummoned } from "../act/lingering";
import { Refused } from "../act/refusal";
import { scroll } from "../act/scroll";
import * as settle from "../act/settle";
import { namesAt } from "../act/spot";
import { type Key, stakesOf } from "../act/stakes";
import { activity, pendingTimers } from "../dom/activity";
import { frameIdOf } from "../dom/frames";
import { receiverFor } from "../dom/hit";
import { identityOf } from "../dom/identity";
import { type Point, rendered, visible } from "../dom/layout";
import { expandedOf } from "../dom/role";
import { closest, focusedElement, is } from "../dom/tree";
import { notePress } from "../read/changes";
import { describeAny } from "../read/describe";
import { shownPart } from "../read/regions";

import { guarded, nodeOf, scopeOf, type Target } from "./target";

function submits(element: Element): boolean {
  return /^(submit|image)$/.test((element as HTMLInputElement).type) && !!(element as HTMLInputElement).form;
}

function ancestorOf({ id, level }: Target & { level: number }): Node | null {
  let node: Node | null = nodeOf(id);
  for (let up = 0; node && up < level; up++) node = node.parentNode ?? (node as ShadowRoot).host ?? null;
  return node;
}

export const acting = {
  /** The control that an action would work on, after a first test of its identity. */
  target({ id, need, waited }: Target & { need: fields.Need; waited: number }) {
    const { element } = resolve(id, { waitingSince: performance.now() - waited });
    const control = fields.controlFor(element, need);
    return {
      element: describeAny(control ?? element),
      fits: control !== undefined,
      starting: pendingTimers().starting,
    };
  },
  focused() {
    const element = focusedElement() ?? scopeOf(0);
    return { frame: frameIdOf(element), element: describeAny(element) };
  },
  aim,
  passThrough,
  stakes: ({ id, key }: Target & { key: Key }) => stakesOf(nodeOf(id), key),
  stakesBeneath: ({ id, key }: Target & { key: Key }) => stakesOf(receiverFor(nodeOf(id)), key),
  /** Whether a click on it would follow a link or send a form. */
  leadsAway: ({ id }: Target) =>
    closest(receiverFor(nodeOf(id)), (each) => is(each, "[href]:not([href='#'], use)") || submits(each)) !== undefined,
  ancestor: ancestorOf,
  ancestorIsPage: (request: Target & { level: number }) => ancestorOf(request)?.contains(document.body) === true,
  namesAt: ({ id, position }: Target & { position: Point }) => namesAt(nodeOf(id), position),
  shownPart: ({ id }: Target) => shownPart(nodeOf(id)),
  pixelRatio: () => devicePixelRatio,
  usable: ({ id }: Target) => requireUsable(guarded(id)),
  scrollBack,
  pickUp: ({ id, source }: Target & { source: number }) => pickUp(source ? nodeOf(source) : undefined, nodeOf(id)),
  /** Refuses if letting go now would miss the element. A frame that is sent no moves cannot tell where. */
  droppable({ id }: Target) {
    const identity = resolve(id, { additions: true, longerName: true });
    requireUsable(identity.element);
    const point = gesture.lastPoint();
    const miss = point && dropMiss(identity, point);
    if (miss) throw new Refused(miss.reason, miss.detail, miss.reason === "covered");
  },
  begin: settle.begin,
  starting: () => pendingTimers().starting === true,
  arm(plan: Plan & Target) {
    const identity = plan.id ? identityOf(plan.id) : undefined;
    if (plan.kind === "keys" && identity?.element.matches("input, textarea") && identity.element.isConnected) {
      // A field that taking the focus has disabled or hidden would swallow the text without an event.
      requireUsable(identity.element);
      if (!rendered(identity.element)) throw new Refused("hidden", "it is no longer visible", true);
    }
    if (plan.kind === "click" && identity) notePress(identity.element);
    gesture.arm(plan, identity);
  },
  verdict: ({ whole }: { whole: boolean }) => gesture.verdictWhen(whole),
  disarm: gesture.disarm,
  pointerReached: ({ id }: Target) => gesture.pointerReached(nodeOf(id)),
  pressedAncestor: ({ level }: { level: number }) => gesture.pressedAncestor(level),
  state({ id }: Target) {
    const element = nodeOf(id);
    const selected = element.getAttribute("aria-selected") === "true";
    return {
      shown: element.isConnected && visible(element),
      expanded: expandedOf(element),
      selected,
      picked: gesture.filledField(),
      submits: submits(element),
    };
  },
  scroll: ({ id, by }: Target & { by: Point }) => ({
    moved: scroll(id ? guarded(id) : undefined, by),
    middle: { x: innerWidth / 2, y: innerHeight / 2 },
  }),
  leaveField: () => (focusedElement() as HTMLElement | null)?.blur(),
  quiet: settle.quiet,
  mayWriteLater: settle.mayWriteLater,
  awaitLateTimers: settle.awaitLateTimers,
  /** `pressed` is whether the action may have brought up an editor: it neither entered text nor loaded the page. */
  end(request: Parameters<typeof settle.end>[0] & { pressed: boolean }) {
    if (activity.acting && request.pressed) noteSummoned();
    forgetRewriting();
    return settle.end(request);
  },
};
