// The entry of the isolated world, through which the executor calls its methods.

import { watchCommits } from "./act/commit";
import { watchEntries } from "./act/entry";
import * as gesture from "./act/gesture";
import { Refused } from "./act/refusal";
import * as settle from "./act/settle";
import { startWatching, watchDocument } from "./dom/activity";
import { watchEdits } from "./dom/identity";
import { forget } from "./dom/memo";

import { acting } from "./methods/acting";
import { choosing } from "./methods/choosing";
import { editing } from "./methods/editing";
import { adopting, reading } from "./methods/reading";
import { uploading } from "./methods/uploading";

const methods = { ...reading, ...adopting, ...acting, ...editing, ...choosing, ...uploading } as Record<
  string,
  (request: never, nodes: Node[]) => unknown
>;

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
  if (method === "claim") {
    documentToken = token;
    // A frame's document may inherit the window, and this script, of the empty one before it.
    watchDocument();
    // The browser skips the capture phase in a document until a listener for it is added there.
    addEventListener("saccade:capture", () => {}, { capture: true });
  }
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
  watchCommits();
  watchEntries();
  settle.listenForEffects();
  startWatching();
  watchEdits();
}
