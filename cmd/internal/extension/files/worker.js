"use strict";
(() => {
  // ../../../gateway/internal/console/src/types.ts
  function advance(run, event) {
    if (event.step) return { ...run, history: [...run.history ?? [], event.step] };
    if (event.halted || event.continued) return { ...run, halt: event.halted };
    return event.started ?? event.finished ?? run;
  }

  // src/permits.ts
  var ALLOWED = /^((Page|Runtime|DOM|DOMDebugger|Performance|Input|Fetch|Emulation)\.\w+|Network\.(enable|setBypassServiceWorker)|Target\.(setAutoAttach|detachFromTarget))$/;
  var DENIED = /Cookie|^Page\.(close|crash|setDownloadBehavior)$|^DOM\.(setFileInputFiles|getFileInfo)$/;
  function isWebPage(url) {
    return /^https?:/.test(url);
  }
  function refusal(method, params) {
    if (method === "Page.navigate" && !isWebPage(String(params?.url)))
      return "the extension goes only to http and https pages";
    if (method === "Input.dispatchDragEvent" && params?.data?.files?.length)
      return "the extension gives pages no files; use a browser that Saccade starts, or --cdp-endpoint";
    if (ALLOWED.test(method) && !DENIED.test(method)) return void 0;
    return `${method} is not available through the extension; use a browser that Saccade starts, or --cdp-endpoint`;
  }
  function isPrivate(event) {
    return /ExtraInfo$|^Network\.(webSocket|eventSource)/.test(event);
  }

  // src/browser.ts
  async function find(tabId) {
    const target = (await chrome.debugger.getTargets()).find((each) => each.tabId === tabId);
    if (!target) throw new Error("The tab has closed.");
    return { tabId, targetId: target.id, url: target.url };
  }
  var Browser = class {
    constructor(send, revoked) {
      this.send = send;
      this.revoked = revoked;
    }
    send;
    revoked;
    tabs = /* @__PURE__ */ new Map();
    /** Where each session is, by its id: a tab, or a frame in one. */
    sessions = /* @__PURE__ */ new Map();
    first;
    released = false;
    async take(tabId) {
      const tab = await find(tabId);
      if (!isWebPage(tab.url))
        throw new Error("Saccade works only on http and https pages, and not on the browser's own.");
      await chrome.debugger.attach({ tabId }, "1.3").catch(({ message }) => {
        throw new Error(`Chrome does not let Saccade into this tab: ${message}`);
      });
      this.tabs.set(tabId, tab);
      this.first = tab;
      chrome.debugger.onEvent.addListener(this.heard);
      chrome.debugger.onDetach.addListener(this.detached);
      chrome.webNavigation.onCreatedNavigationTarget.addListener(this.opened);
    }
    /** Lets go of every tab, and leaves each open. */
    async release() {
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
    obey({ id, method, params, sessionId }) {
      (sessionId ? this.inTab(sessionId, method, params) : this.inBrowser(method, params)).then(
        (result) => this.send({ id, sessionId, result: result ?? {} }),
        ({ message }) => this.send({ id, sessionId, error: { code: -32e3, message } })
      );
    }
    async inTab(sessionId, method, params) {
      const [session, why] = [this.sessions.get(sessionId), refusal(method, params)];
      if (!session || why) throw new Error(why ?? "Session with given id not found");
      return chrome.debugger.sendCommand(session, method, params);
    }
    async inBrowser(method, params) {
      const tab = [...this.tabs.values()].find(({ targetId }) => targetId === params?.targetId);
      switch (method) {
        case "Browser.getVersion":
          return { product: /Chrome\/\S+/.exec(navigator.userAgent)?.[0], userAgent: navigator.userAgent };
        case "Target.setDiscoverTargets":
          return {};
        case "Target.createTarget": {
          const targetId = this.first?.targetId;
          this.first = void 0;
          if (!targetId)
            throw new Error(
              "the tab has closed, hangs or shows a page of the browser's own, and the extension opens no other"
            );
          return { targetId };
        }
        case "Target.attachToTarget":
          if (!tab) throw new Error("that tab is not the run's");
          this.sessions.set(tab.targetId, { tabId: tab.tabId });
          this.tell("Target.attachedToTarget", {
            sessionId: tab.targetId,
            targetInfo: { ...tab, type: "page" },
            waitingForDebugger: false
          });
          return { sessionId: tab.targetId };
        case "Target.closeTarget":
          if (!tab?.openerId) throw new Error("the extension never closes the user's tab");
          await chrome.tabs.remove(tab.tabId);
          return { success: true };
      }
      throw new Error(refusal(method));
    }
    tell(method, params) {
      this.send({ method, params });
    }
    heard = (from, method, params) => {
      const tab = this.tabs.get(from.tabId ?? -1);
      if (!tab || isPrivate(method)) return;
      const { sessionId } = params ?? {};
      if (sessionId && method === "Target.attachedToTarget")
        this.sessions.set(sessionId, { tabId: tab.tabId, sessionId });
      if (sessionId && method === "Target.detachedFromTarget") this.sessions.delete(sessionId);
      this.send({ sessionId: from.sessionId ?? tab.targetId, method, params });
    };
    detached = (from, reason) => {
      const tab = this.tabs.get(from.tabId ?? -1);
      if (!tab) return;
      this.tabs.delete(tab.tabId);
      this.sessions.delete(tab.targetId);
      if (reason === "canceled_by_user") this.revoked();
      this.tell("Target.detachedFromTarget", { sessionId: tab.targetId });
    };
    /** Hears only of tabs that a page opens, and not of one that the user opens beside it. */
    opened = async ({
      sourceTabId,
      tabId,
      url
    }) => {
      const opener = this.tabs.get(sourceTabId);
      if (!opener || !(isWebPage(url) || url === "about:blank")) return;
      try {
        await chrome.debugger.attach({ tabId }, "1.3");
        const tab = { ...await find(tabId), openerId: opener.targetId };
        if (this.released) return await chrome.debugger.detach({ tabId });
        this.tabs.set(tabId, tab);
        this.tell("Target.targetCreated", { targetInfo: { ...tab, type: "page" } });
      } catch {
      }
    };
  };

  // src/daemon.ts
  var NotPaired = class extends Error {
  };
  async function proof(code, side, challenge) {
    const text = new TextEncoder();
    const key = await crypto.subtle.importKey("raw", text.encode(code), { name: "HMAC", hash: "SHA-256" }, false, [
      "sign"
    ]);
    const signed = await crypto.subtle.sign("HMAC", key, text.encode(`${side} ${challenge}`));
    return Array.from(new Uint8Array(signed), (byte) => byte.toString(16).padStart(2, "0")).join("");
  }
  async function connect(code) {
    const port = /^(\d{1,5})-\w+$/.exec(code)?.[1];
    if (!port || Number(port) > 65535) throw new NotPaired("That is not a pairing code. `saccade extension` prints one.");
    const [socket2, challenge] = [new WebSocket(`ws://127.0.0.1:${port}/extension/run`), crypto.randomUUID()];
    const answer = await new Promise((resolve, reject) => {
      socket2.onopen = () => socket2.send(JSON.stringify({ challenge }));
      socket2.onmessage = ({ data }) => resolve(JSON.parse(data));
      socket2.onclose = () => reject(new Error("Saccade is not running. Start it with `saccade extension`."));
      setTimeout(socket2.onclose, 5e3);
    });
    if (answer.proof !== await proof(code, "daemon", challenge)) {
      socket2.close();
      throw new NotPaired("The daemon does not have this pairing code. `saccade extension` prints the right one.");
    }
    socket2.send(JSON.stringify({ proof: await proof(code, "extension", answer.challenge ?? "") }));
    return socket2;
  }

  // src/worker.ts
  var popups = /* @__PURE__ */ new Set();
  var state = { paired: false, busy: false };
  var socket;
  var pairingCode = async () => (await chrome.storage.local.get("code")).code ?? "";
  var restored = Promise.all([chrome.storage.session.get("state"), pairingCode()]).then(
    ([kept, code]) => {
      state = { ...kept.state, paired: code !== "", busy: false };
    }
  );
  function update(change) {
    state = { ...state, ...change };
    for (const popup of popups) popup.postMessage(state);
    void chrome.storage.session.set({ state });
    void chrome.action.setBadgeText({ text: !state.busy ? "" : state.run?.halt ? "?" : "\u2026" });
  }
  function say(message) {
    if (socket?.readyState === WebSocket.OPEN) socket.send(JSON.stringify(message));
  }
  async function pair(code) {
    (await connect(code)).close();
    await chrome.storage.local.set({ code });
    update({ paired: true });
  }
  async function pursue(task, tabId, paused) {
    update({ busy: true, task, run: void 0 });
    const browser = new Browser(
      (cdp) => say({ cdp }),
      () => say({ stop: true })
    );
    try {
      const daemon = await connect(await pairingCode());
      socket = daemon;
      await browser.take(tabId);
      await new Promise((resolve, reject) => {
        daemon.onclose = () => reject(new Error("The connection to Saccade has ended, and with it the run."));
        daemon.onmessage = ({ data }) => {
          const { cdp, event, error } = JSON.parse(data);
          if (cdp) browser.obey(cdp);
          if (event) update({ run: advance(state.run ?? { id: "", state: "" }, event) });
          if (!error && !event?.finished) return;
          daemon.onmessage = null;
          if (error) reject(new Error(error));
          else resolve();
        };
        say({
          start: { goal: task.goal, until: task.until ? [{ text: task.until }] : [], overlay: task.overlay, paused }
        });
      });
    } finally {
      await browser.release();
      socket?.close();
      update({ busy: false });
    }
  }
  async function obey(order) {
    update({ error: void 0 });
    if ("pair" in order) await pair(order.pair);
    else if ("start" in order && !state.busy) await pursue(order.start, order.tabId, order.paused);
    else if ("steer" in order) say({ steer: { steering: `STEERING_${order.steer}`, halt: order.halt } });
    else if ("stop" in order) say(order);
  }
  chrome.runtime.onConnect.addListener((popup) => {
    popups.add(popup);
    popup.onDisconnect.addListener(() => popups.delete(popup));
    popup.onMessage.addListener(
      (order) => restored.then(() => obey(order)).catch((error) => update({ error: error.message, paired: state.paired && !(error instanceof NotPaired) }))
    );
    void restored.then(() => popup.postMessage(state));
  });
})();
