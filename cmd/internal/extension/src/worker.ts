// Holds the one run that is going, and its tabs.

import { advance } from "../../../../gateway/internal/console/src/types";
import { Browser } from "./browser";
import { connect, type Incoming, NotPaired } from "./daemon";
import type { Order, State, Task } from "./state";

const popups = new Set<chrome.runtime.Port>();
let state: State = { paired: false, busy: false };
let socket: WebSocket | undefined;

const pairingCode = async (): Promise<string> => (await chrome.storage.local.get<{ code?: string }>("code")).code ?? "";

// Chrome ends an idle worker, and the last run's trace should outlast that.
const restored = Promise.all([chrome.storage.session.get<{ state?: State }>("state"), pairingCode()]).then(
  ([kept, code]) => {
    state = { ...kept.state, paired: code !== "", busy: false };
  },
);

function update(change: Partial<State>): void {
  state = { ...state, ...change };
  for (const popup of popups) popup.postMessage(state);
  void chrome.storage.session.set({ state });
  void chrome.action.setBadgeText({ text: !state.busy ? "" : state.run?.halt ? "?" : "…" });
}

function say(message: object): void {
  if (socket?.readyState === WebSocket.OPEN) socket.send(JSON.stringify(message));
}

async function pair(code: string): Promise<void> {
  (await connect(code)).close();
  await chrome.storage.local.set({ code });
  update({ paired: true });
}

async function pursue(task: Task, tabId: number, paused: boolean): Promise<void> {
  update({ busy: true, task, run: undefined });
  const browser = new Browser(
    (cdp) => say({ cdp }),
    () => say({ stop: true }),
  );
  try {
    const daemon = await connect(await pairingCode());
    socket = daemon;
    await browser.take(tabId);
    await new Promise<void>((resolve, reject) => {
      daemon.onclose = () => reject(new Error("The connection to Saccade has ended, and with it the run."));
      daemon.onmessage = ({ data }) => {
        const { cdp, event, error }: Incoming = JSON.parse(data);
        if (cdp) browser.obey(cdp);
        if (event) update({ run: advance(state.run ?? { id: "", state: "" }, event) });
        if (!error && !event?.finished) return;
        daemon.onmessage = null; // the daemon's tidying would close the tabs that were opened
        if (error) reject(new Error(error));
        else resolve();
      };
      say({
        start: { goal: task.goal, until: task.until ? [{ text: task.until }] : [], overlay: task.overlay, paused },
      });
    });
  } finally {
    await browser.release();
    socket?.close();
    update({ busy: false });
  }
}

async function obey(order: Order): Promise<void> {
  update({ error: undefined });
  if ("pair" in order) await pair(order.pair);
  else if ("start" in order && !state.busy) await pursue(order.start, order.tabId, order.paused);
  else if ("steer" in order) say({ steer: { steering: `STEERING_${order.steer}`, halt: order.halt } });
  else if ("stop" in order) say(order);
}

chrome.runtime.onConnect.addListener((popup) => {
  popups.add(popup);
  popup.onDisconnect.addListener(() => popups.delete(popup));
  popup.onMessage.addListener((order: Order) =>
    restored
      .then(() => obey(order))
      .catch((error: Error) => update({ error: error.message, paired: state.paired && !(error instanceof NotPaired) })),
  );
  void restored.then(() => popup.postMessage(state));
});
