// What the daemon may do in a tab, and hear of it. The extension decides this, and not the daemon.

const ALLOWED =
  /^((Page|Runtime|DOM|DOMDebugger|Performance|Input|Fetch|Emulation)\.\w+|Network\.(enable|setBypassServiceWorker)|Target\.(setAutoAttach|detachFromTarget))$/;
const DENIED = /Cookie|^Page\.(close|crash|setDownloadBehavior)$|^DOM\.(setFileInputFiles|getFileInfo)$/;

export function isWebPage(url: string): boolean {
  return /^https?:/.test(url);
}

/** Says why a command is not passed on; undefined if it is. */
export function refusal(method: string, params?: Record<string, unknown>): string | undefined {
  if (method === "Page.navigate" && !isWebPage(String(params?.url)))
    return "the extension goes only to http and https pages";
  if (method === "Input.dispatchDragEvent" && (params?.data as { files?: unknown[] } | undefined)?.files?.length)
    return "the extension gives pages no files; use a browser that Saccade starts, or --cdp-endpoint";
  if (ALLOWED.test(method) && !DENIED.test(method)) return undefined;
  return `${method} is not available through the extension; use a browser that Saccade starts, or --cdp-endpoint`;
}

/** These carry the cookies and the bodies of messages, which Saccade has no use for. */
export function isPrivate(event: string): boolean {
  return /ExtraInfo$|^Network\.(webSocket|eventSource)/.test(event);
}
