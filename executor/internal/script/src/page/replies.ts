// Tracks the messages that an action sends to a socket or a worker, until they are answered. No protocol says
// which message answers which, so any does that the other side has not been sending by itself.

import type { Pending } from "../page-channel";
import { actionInHand, isLoading } from "./timers";
import { apply, create, matches, type Native, now, onConstruct, replaced, startOf, wrap } from "./wrap";

/** How long a reply is waited for, and how long the page then gets to draw it. */
const PATIENCE_MS = 1800;
const DRAWING_MS = 30;
/** A message that comes this long after a question may still be its answer. */
const LATE_MS = 5000;
const MOST_SHAPES = 200;
/** Heartbeats, and reports that nobody answers. */
const CHATTER =
  /^(#|)$|(^|[^a-z])(ping|pong|heartbeat|keep-?alive|ka|analytics|telemetry|typing|presence|cursor)($|[^a-z])/i;
const INTERIM = /(^|[^a-z])(ack|queued|progress|pending|started|working|processing)($|[^a-z])/i;

interface Channel {
  kind: string;
  /** The shapes of the messages that came unasked, and of the questions that got no answer. */
  unasked: Record<string, true>;
  unanswered: Record<string, true>;
  shapes: number;
  question?: { shape: string; action: number; at: number; until: number; answered?: true };
}

const { addEventListener } = EventTarget.prototype;
const { get, set } = WeakMap.prototype;
const { getOwnPropertyDescriptor, keys } = Object;
const { isView } = ArrayBuffer;
const channels = new WeakMap<object, Channel>();
/** The channels with a question that is waited for. */
const asking: Record<string, Channel> = create(null);
let questions = 0;

/** What the messages of one kind have in common; undefined for bytes. No getter of the page's is run. */
function shapeOf(data: unknown): string | undefined {
  let text = "";
  if (typeof data !== "object" || data === null) text = `${data}`;
  else {
    const names = isView(data) ? [] : keys(data);
    if (names.length === 0) return undefined;
    for (let i = 0; i < names.length && i < 4; i++) {
      const value = getOwnPropertyDescriptor(data, names[i] as string)?.value;
      text += `${names[i]}:${typeof value === "string" ? startOf(value, 20) : ""} `;
    }
  }
  return startOf(replaced(startOf(text, 200), /-?\d[\d.]*/g, "#"), 48);
}

function learn(channel: Channel, list: "unasked" | "unanswered", shape: string): void {
  if (channel[list][shape]) return;
  if (++channel.shapes % MOST_SHAPES === 0) channel[list] = create(null);
  channel[list][shape] = true;
}

/** A bare number is a heartbeat only on a socket, as in Socket.IO. */
const chatters = (channel: Channel, shape: string) =>
  matches(CHATTER, shape) && (shape !== "#" || channel.kind === "a socket");

function ask(channel: Channel, shape: string): void {
  const action = actionInHand();
  if (!action || chatters(channel, shape)) return;
  const last = channel.question;
  if (last && !last.answered && now() > last.until) learn(channel, "unanswered", last.shape);
  const patience = channel.unanswered[shape] ? 0 : isLoading() ? LATE_MS : PATIENCE_MS;
  if (patience === 0 && last && !last.answered && now() <= last.until) return;
  channel.question = { shape, action, at: now(), until: now() + patience };
  asking[++questions] = channel;
}

function hear(channel: Channel, shape: string | undefined): void {
  const { question } = channel;
  if (shape !== undefined && (channel.unasked[shape] || chatters(channel, shape))) return;
  if (!question || now() - question.at > LATE_MS || (question.answered && now() > question.until)) {
    if (shape !== undefined) learn(channel, "unasked", shape);
  } else if (shape === undefined || !matches(INTERIM, shape)) {
    delete channel.unanswered[question.shape];
    question.answered = true;
    question.until = now() + DRAWING_MS;
  }
}

function follow(port: EventTarget, kind: string): Channel {
  const channel: Channel = { kind, unasked: create(null), unanswered: create(null), shapes: 0 };
  apply(set, channels, [port, channel]);
  const giveUp = () => {
    channel.question = undefined;
  };
  apply(addEventListener, port, ["message", (event: MessageEvent) => hear(channel, shapeOf(event.data))]);
  apply(addEventListener, port, ["error", giveUp]);
  apply(addEventListener, port, ["close", giveUp]);
  return channel;
}

function sending(native: Native, self: unknown, args: unknown[]): unknown {
  const result = apply(native, self, args);
  const channel: Channel | undefined = apply(get, channels, [self]);
  if (channel) ask(channel, shapeOf(args[0]) ?? "bytes");
  return result;
}

export function reportReplies(found: Pending): void {
  for (const id in asking) {
    const { kind, question } = asking[id] as Channel;
    if (!question || now() > question.until || question.action !== actionInHand()) delete asking[id];
    else if (isLoading())
      found.soon = true; // mostly a subscription, so only a blank page is held up by it
    else found.reply = kind;
  }
}

export function trackReplies(): void {
  onConstruct("WebSocket", (socket: WebSocket) => {
    const channel = follow(socket, "a socket");
    if (isLoading()) ask(channel, "opened"); // a server may send the first page unasked
  });
  onConstruct("Worker", (worker: Worker) => follow(worker, "a worker"));
  onConstruct("SharedWorker", (worker: SharedWorker) => follow(worker.port, "a worker"));
  wrap(WebSocket.prototype, "send", sending);
  wrap(Worker.prototype, "postMessage", sending);
  wrap(MessagePort.prototype, "postMessage", sending);
}
