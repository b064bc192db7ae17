// The methods that read the page, and those that are handed what scripts cannot see.

import { activity, nextChange, nextFrame, watch } from "../dom/activity";
import { adoptFrame, frameMatrix, ownerOf } from "../dom/frames";
import { rectOf, visible } from "../dom/layout";
import { adoptClosedRoot } from "../dom/tree";
import { drawBadges } from "../read/badges";
import { type CaptureRequest, capture, recall } from "../read/capture";
import { census } from "../read/census";
import { adoptListenerNode } from "../read/clickable";
import { cover, coverFrame, drawnTexts, uncover } from "../read/cover";
import { boxOf, describeAny } from "../read/describe";
import { loading } from "../read/loading";
import { markdownBlocks } from "../read/markdown";
import { annotate, showAnnotations } from "../read/overlay";
import { pose } from "../read/pose";
import { type Selector, select } from "../read/selectors";
import { shownText } from "../read/shown-text";
import { forgetSight, layOut } from "../read/still";
import { textBlocks } from "../read/text";

import { guarded, nodeOf, scopeOf, type Target } from "./target";

export const reading = {
  page: () => ({ url: location.href, title: document.title, sized: innerWidth > 0 && innerHeight > 0 }),
  document: () => document,
  node: ({ id }: Target) => guarded(id),
  size: () => document.getElementsByTagName("*").length,
  census,
  layOut,
  recall,
  capture: (request: CaptureRequest & { scope: number }) => capture(request, scopeOf(request.scope)),
  text: ({ scope, withoutEditable }: { scope: number; withoutEditable: boolean }) =>
    textBlocks(scopeOf(scope), { withoutEditable }),
  markdown: ({ scope }: { scope: number }) => markdownBlocks(scopeOf(scope)),
  box: ({ id }: Target) => ({ box: boxOf(rectOf(nodeOf(id))), visible: visible(nodeOf(id)) }),
  async bringIntoView({ id }: Target) {
    await pose(nodeOf(id));
    return boxOf(rectOf(nodeOf(id)));
  },
  drawBadges,
  annotate,
  showAnnotations,
  drawnTexts,
  cover,
  coverFrame,
  uncover,
  origin: () => origin,
  frameView({ frame }: { frame: string }) {
    const owner = ownerOf(frame);
    if (!owner || !visible(owner)) return { visible: false };
    const { a, b, c, d, e, f } = frameMatrix(owner);
    return { visible: true, matrix: [a, b, c, d, e, f] };
  },
  select(selector: Selector & { texts: boolean }) {
    try {
      const { shown, hidden, whole } = select(selector);
      return {
        shown: shown.slice(0, 10).map(describeAny),
        count: shown.length,
        texts: selector.texts ? shown.map(shownText) : undefined,
        hidden: hidden.slice(0, 2).map(describeAny),
        whole,
      };
    } catch (error) {
      if (!(error instanceof DOMException || error instanceof TypeError)) throw error;
      return { invalid: error.message.replace(/^Failed to execute '\w+' on '\w+': /, "") };
    }
  },
  shownText: ({ id }: Target) => (visible(nodeOf(id)) ? [shownText(nodeOf(id))] : []),
  loading,
  news: () => activity.news,
  nextChange: ({ ms }: { ms: number }) => nextChange(ms),
  nextFrame: () => nextFrame(),
};

export const adopting = {
  adoptListeners(ids: number[], nodes: Node[]) {
    for (const [i, node] of nodes.entries()) adoptListenerNode(ids[i] as number, node);
  },
  adoptFrames(ids: string[], nodes: Node[]) {
    forgetSight();
    for (const [i, node] of nodes.entries()) adoptFrame(ids[i] as string, node as Element);
  },
  adoptRoots(_: unknown, nodes: Node[]) {
    forgetSight();
    for (const root of nodes as ShadowRoot[]) {
      adoptClosedRoot(root);
      watch(root);
    }
  },
};
