// Marks the page's requests with who made them.

import { cause } from "./timers";
import { apply, type Native, wrap } from "./wrap";

const { UIEvent } = window;

/** The browser reports the functions on the stack of each request, so their names can tell the executor its cause. */
const CAUSES = {
  "saccade:action": (native: Native, self: unknown, args: unknown[]) => apply(native, self, args),
  "saccade:background": (native: Native, self: unknown, args: unknown[]) => apply(native, self, args),
  "saccade:beacon": (native: Native, self: unknown, args: unknown[]) => apply(native, self, args),
};

/** Whether a fetch is one whose answer the page does not expect to see. */
function unheeded(args: unknown[]): boolean {
  const options = (args[1] ?? args[0]) as RequestInit | undefined;
  return options?.keepalive === true || options?.mode === "no-cors";
}

function mark(holder: object, name: "fetch" | "send"): void {
  wrap(holder, name, (native, self, args) => {
    if (cause() === "background") return CAUSES["saccade:background"](native, self, args);
    if (name === "fetch" && unheeded(args)) return CAUSES["saccade:beacon"](native, self, args);
    const event = window.event;
    const input = event instanceof UIEvent || event?.type === "submit" || event?.type === "change";
    return cause() === "action" || input ? CAUSES["saccade:action"](native, self, args) : apply(native, self, args);
  });
}

export function markRequests(): void {
  mark(window, "fetch");
  mark(XMLHttpRequest.prototype, "send");
}
