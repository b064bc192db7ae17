// The entry of the isolated world: the methods that the executor calls.

import * as fields from "./act/fields";
import * as gesture from "./act/gesture";
import { aim, passThrough, requireUsable, resolve } from "./act/guard";
import { Refused } from "./act/refusal";
import { scroll } from "./act/scroll";
import * as settle from "./act/settle";
import { activity, nextChange, nextFrame, startWatching, watch } from "./dom/activity";
import { adoptFrame, frameIdOf, frameMatrix, ownerOf } from "./dom/frames";
import { identify, identityOf } from "./dom/identity";
import { type Point, rectOf, visible } from "./dom/layout";
import { forget } from "./dom/memo";
import { expandedOf } from "./dom/role";
import { adoptClosedRoot, focusedElement } from "./dom/tree";
import { drawBadges } from "./read/badges";
import { type CaptureRequest, capture } from "./read/capture";
import { census } from "./read/census";
import { adoptListenerNode } from "./read/clickable";
import { boxOf, describeAny } from "./read/describe";
import { type Selector, select } from "./read/selectors";
import { textBlocks } from "./read/text";

interface Target {
  id: number;
}

/** The node that an id was given to, whatever it is called now. */
function nodeOf(id: number): Element {
  const identity = identityOf(id);
  if (!identity) throw new Refused("stale", "it is gone, or its name or row has changed");
  return identity.element;
}

function scopeOf(id: number): Element {
  return id ? nodeOf(id) : (document.documentElement ?? document.createElement("html"));
}

/** The element, if it has not changed since the guard passed it; hovering may have added to its row. */
function guarded(id: number): Element {
  return resolve(id, { additions: true }).element;
}

const reading = {
  page: () => ({ url: location.href, title: document.title, sized: innerWidth > 0 && innerHeight > 0 }),
  document: () => document,
  node: ({ id }: Target) => guarded(id),
  census,
  capture: (request: CaptureRequest & { scope: number }) => capture(request, scopeOf(request.scope)),
  text: ({ scope, withoutEditable }: { scope: number; withoutEditable: boolean }) =>
    textBlocks(scopeOf(scope), { withoutEditable }),
  box: ({ id }: Target) => ({ box: boxOf(rectOf(nodeOf(id))), visible: visible(nodeOf(id)) }),
  async bringIntoView({ id }: Target) {
    nodeOf(id).scrollIntoView({ block: "nearest", inline: "nearest", behavior: "instant" });
    await nextFrame();
    return boxOf(rectOf(nodeOf(id)));
  },
  drawBadges,
  frameView({ frame }: { frame: string }) {
    const owner = ownerOf(frame);
    if (!owner || !visible(owner)) return { visible: false };
    const { a, b, c, d, e, f } = frameMatrix(owner);
    return { visible: true, matrix: [a, b, c, d, e, f] };
  },
  select(selector: Selector) {
    try {
      const { shown, hidden, whole } = select(selector);
      return {
        shown: shown.slice(0, 10).map(describeAny),
        count: shown.length,
        hidden: hidden.slice(0, 2).map(describeAny),
        whole,
      };
    } catch (error) {
      if (!(error instanceof DOMException || error instanceof TypeError)) throw error;
      return { invalid: error.message.replace(/^Failed to execute '\w+' on '\w+': /, "") };
    }
  },
  news: () => activity.news,
  nextChange: ({ ms }: { ms: number }) => nextChange(ms),
  nextFrame,
};

const adopting = {
  adoptListeners(ids: number[], nodes: Node[]) {
    for (const [i, node] of nodes.entries()) adoptListenerNode(ids[i] as number, node);
  },
  adoptFrames(ids: string[], nodes: Node[]) {
    for (const [i, node] of nodes.entries()) adoptFrame(ids[i] as string, node as Element);
  },
  adoptRoots(_: unknown, nodes: Node[]) {
    for (const root of nodes as ShadowRoot[]) {
      adoptClosedRoot(root);
      watch(root);
    }
  },
};

const acting = {
  /** The control that an action would work on, after a first test of its identity. */
  target({ id, need, waited }: Target & { need: fields.Need; waited: number }) {
    const { element } = resolve(id, { waitingSince: performance.now() - waited });
    const control = fields.controlFor(element, need);
    return { element: describeAny(control ?? element), fits: control !== undefined };
  },
  focused() {
    const element = focusedElement() ?? document.documentElement;
    return { frame: frameIdOf(element), element: describeAny(element) };
  },
  aim,
  passThrough,
  activatedBy({ id, key }: Target & { key: "pointer" | "Enter" | "Space" }) {
    const control = fields.activatedBy(nodeOf(id), key);
    return control ? describeAny(control) : {};
  },
  method: ({ id, text }: Target & { text: string }) => fields.methodFor(guarded(id), text),
  usable: ({ id }: Target) => requireUsable(guarded(id)),
  focus: ({ id, caret }: Target & { caret: "all" | "end" | "keep" }) => fields.focus(guarded(id), caret),
  begin: settle.begin,
  arm: (plan: gesture.Plan & Target) => gesture.arm(plan, plan.id ? identityOf(plan.id) : undefined),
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
    };
  },
  /** Sets a value that no trusted input can set. The guard and the change are one step. */
  setValue({ id, text }: Target & { text: string }) {
    const field = guarded(id);
    requireUsable(field);
    fields.methodFor(field, text);
    fields.setValue(field, text);
  },
  findOptions: ({ id, options }: Target & { options: string[] }) =>
    fields.findOptions(guarded(id) as HTMLSelectElement, options).length,
  choose({ id, options }: Target & { options: string[] }) {
    const field = guarded(id) as HTMLSelectElement;
    return fields.choose(field, fields.findOptions(field, options));
  },
  listIsOpen: ({ id }: Target) => fields.widgetOptions(nodeOf(id)).length > 0,
  widgetOption: ({ id, option }: Target & { option: string }) => identify(fields.widgetOption(nodeOf(id), option)).id,
  takesSeveralFiles: ({ id }: Target) => nodeOf(id).hasAttribute("multiple"),
  readBack: ({ id, text }: Target & { text: string }) => fields.readBack(nodeOf(id), text),
  scroll: ({ id, by }: Target & { by: Point }) => ({
    moved: scroll(id ? guarded(id) : undefined, by),
    middle: { x: innerWidth / 2, y: innerHeight / 2 },
  }),
  quiet: ({ ms, lead }: { ms: number; lead: boolean }) => settle.quiet(ms, lead),
  end: settle.end,
};

const methods = { ...reading, ...adopting, ...acting } as Record<string, (request: never, nodes: Node[]) => unknown>;

function answer(value: unknown): unknown {
  return value instanceof Node ? value : JSON.stringify({ value });
}

function refuse(error: unknown): string {
  if (!(error instanceof Refused)) throw error;
  return JSON.stringify({ refused: { reason: error.reason, detail: error.message, passing: error.passing } });
}

let documentToken: string | undefined;

/** The browser reuses the numbers of its contexts, so each call names the document that it is meant for. */
function call(token: string, method: string, request: string, nodes: Node[]): unknown {
  if (method === "claim") documentToken = token;
  if (token !== documentToken) return JSON.stringify({ gone: true });
  forget();
  try {
    const result = methods[method]?.(JSON.parse(request) as never, nodes);
    return result instanceof Promise ? result.then(answer, refuse) : answer(result);
  } catch (error) {
    return refuse(error);
  }
}

if (!("__saccade" in globalThis)) {
  Object.assign(globalThis, { __saccade: call });
  gesture.listen();
  settle.listenForEffects();
  startWatching();
}
