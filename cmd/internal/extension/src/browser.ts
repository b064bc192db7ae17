// Plays a browser that has only the user's tab, and the tabs that this one opens. chrome.debugger speaks the
// protocol within a tab; the few commands about the browser itself are answered here.

import { isPrivate, isWebPage, refusal } from "./permits";

export interface Command {
  id: number;
  method: string;
  params?: Record<string, unknown>;
  sessionId?: string;
}

interface Tab {
  tabId: number;
  /** The id of its target, which is also that of its session here. */
  targetId: string;
  url: string;
  openerId?: string;
}

async function find(tabId: number): Promise<Tab> {
  const target = (await chrome.debugger.getTargets()).find((each) => each.tabId === tabId);
  if (!target) throw new Error("The tab has closed.");
  return { tabId, targetId: target.id, url: target.url };
}

export class Browser {
  private readonly tabs = new Map<number, Tab>();
  /** Where each session is, by its id: a tab, or a frame in one. */
  private readonly sessions = new Map<string, chrome.debugger.DebuggerSession>();
  private first?: Tab;
  private released = false;

  constructor(
    private readonly send: (message: object) => void,
    /** Called when the user has ended the debugging, from Chrome's own bar. */
    private readonly revoked: () => void,
  ) {}

  async take(tabId: number): Promise<void> {
    const tab = await find(tabId);
    if (!isWebPage(tab.url))
      throw new Error("Saccade works only on http and https pages, and not on the browser's own.");
    await chrome.debugger.attach({ tabId }, "1.3").catch(({ message }: Error) => {
      throw new Error(`Chrome does not let Saccade into this tab: ${message}`);
    });
    this.tabs.set(tabId, tab);
    this.first = tab;
    chrome.debugger.onEvent.addListener(this.heard);
    chrome.debugger.onDetach.addListener(this.detached);
    chrome.webNavigation.onCreatedNavigationTarget.addListener(this.opened);
  }

  /** Lets go of every tab, and leaves each open. */
  async release(): Promise<void> {
    this.released = true;
    chrome.debugger.onEvent.removeListener(this.heard);
    chrome.debugger.onDetach.removeListener(this.detached);
    chrome.webNavigation.onCreatedNavigationTarget.removeListener(this.opened);
    const tabIds = [...this.tabs.keys()];
    this.tabs.clear();
    this.sessions.clear();
    await Promise.allSettled(tabIds.map((tabId) => chrome.debugger.detach({ tabId })));
  }

  /** Commands are passed on in the order of their coming, so nothing is awaited before that. */
  obey({ id, method, params, sessionId }: Command): void {
    (sessionId ? this.inTab(sessionId, method, params) : this.inBrowser(method, params)).then(
      (result) => this.send({ id, sessionId, result: result ?? {} }),
      ({ message }: Error) => this.send({ id, sessionId, error: { code: -32000, message } }),
    );
  }

  private async inTab(sessionId: string, method: string, params?: Record<string, unknown>): Promise<unknown> {
    const [session, why] = [this.sessions.get(sessionId), refusal(method, params)];
    if (!session || why) throw new Error(why ?? "Session with given id not found");
    return chrome.debugger.sendCommand(session, method, params);
  }

  private async inBrowser(method: string, params?: Record<string, unknown>): Promise<unknown> {
    const tab = [...this.tabs.values()].find(({ targetId }) => targetId === params?.targetId);
    switch (method) {
      case "Browser.getVersion":
        return { product: /Chrome\/\S+/.exec(navigator.userAgent)?.[0], userAgent: navigator.userAgent };
      case "Target.setDiscoverTargets":
        return {};
      case "Target.createTarget": {
        const targetId = this.first?.targetId;
        this.first = undefined;
        if (!targetId)
          throw new Error(
            "the tab has closed, hangs or shows a page of the browser's own, and the extension opens no other",
          );
        return { targetId };
      }
      case "Target.attachToTarget":
        if (!tab) throw new Error("that tab is not the run's");
        this.sessions.set(tab.targetId, { tabId: tab.tabId });
        this.tell("Target.attachedToTarget", {
          sessionId: tab.targetId,
          targetInfo: { ...tab, type: "page" },
          waitingForDebugger: false,
        });
        return { sessionId: tab.targetId };
      case "Target.closeTarget":
        if (!tab?.openerId) throw new Error("the extension never closes the user's tab");
        await chrome.tabs.remove(tab.tabId);
        return { success: true };
    }
    throw new Error(refusal(method));
  }

  private tell(method: string, params: object): void {
    this.send({ method, params });
  }

  private readonly heard = (from: chrome.debugger.DebuggerSession, method: string, params?: object): void => {
    const tab = this.tabs.get(from.tabId ?? -1);
    if (!tab || isPrivate(method)) return;
    const { sessionId } = (params ?? {}) as { sessionId?: string };
    if (sessionId && method === "Target.attachedToTarget")
      this.sessions.set(sessionId, { tabId: tab.tabId, sessionId });
    if (sessionId && method === "Target.detachedFromTarget") this.sessions.delete(sessionId);
    this.send({ sessionId: from.sessionId ?? tab.targetId, method, params });
  };

  private readonly detached = (from: chrome.debugger.Debuggee, reason: string): void => {
    const tab = this.tabs.get(from.tabId ?? -1);
    if (!tab) return;
    this.tabs.delete(tab.tabId);
    this.sessions.delete(tab.targetId);
    if (reason === "canceled_by_user") this.revoked();
    this.tell("Target.detachedFromTarget", { sessionId: tab.targetId });
  };

  /** Hears only of tabs that a page opens, and not of one that the user opens beside it. */
  private readonly opened = async ({
    sourceTabId,
    tabId,
    url,
  }: {
    sourceTabId: number;
    tabId: number;
    url: string;
  }): Promise<void> => {
    const opener = this.tabs.get(sourceTabId);
    if (!opener || !(isWebPage(url) || url === "about:blank")) return;
    try {
      await chrome.debugger.attach({ tabId }, "1.3");
      const tab = { ...(await find(tabId)), openerId: opener.targetId };
      if (this.released) return await chrome.debugger.detach({ tabId });
      this.tabs.set(tabId, tab);
      this.tell("Target.targetCreated", { targetInfo: { ...tab, type: "page" } });
    } catch {
      // It has closed again, as the tab of a download does.
    }
  };
}
