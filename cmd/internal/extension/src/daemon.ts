// The connection to the daemon. Each side proves that it has the pairing code before anything else is said, so
// another program at that port learns nothing, and is given no tab.

import type { RunEvent } from "../../../../gateway/internal/console/src/types";
import type { Command } from "./browser";

export interface Incoming {
  challenge?: string;
  proof?: string;
  event?: RunEvent;
  error?: string;
  cdp?: Command;
}

export class NotPaired extends Error {}

async function proof(code: string, side: string, challenge: string): Promise<string> {
  const text = new TextEncoder();
  const key = await crypto.subtle.importKey("raw", text.encode(code), { name: "HMAC", hash: "SHA-256" }, false, [
    "sign",
  ]);
  const signed = await crypto.subtle.sign("HMAC", key, text.encode(`${side} ${challenge}`));
  return Array.from(new Uint8Array(signed), (byte) => byte.toString(16).padStart(2, "0")).join("");
}

export async function connect(code: string): Promise<WebSocket> {
  const port = /^(\d{1,5})-\w+$/.exec(code)?.[1];
  if (!port || Number(port) > 65535) throw new NotPaired("That is not a pairing code. `saccade extension` prints one.");
  const [socket, challenge] = [new WebSocket(`ws://127.0.0.1:${port}/extension/run`), crypto.randomUUID()];
  const answer = await new Promise<Incoming>((resolve, reject) => {
    socket.onopen = () => socket.send(JSON.stringify({ challenge }));
    socket.onmessage = ({ data }) => resolve(JSON.parse(data));
    socket.onclose = () => reject(new Error("Saccade is not running. Start it with `saccade extension`."));
    setTimeout(socket.onclose, 5000);
  });
  if (answer.proof !== (await proof(code, "daemon", challenge))) {
    socket.close();
    throw new NotPaired("The daemon does not have this pairing code. `saccade extension` prints the right one.");
  }
  socket.send(JSON.stringify({ proof: await proof(code, "extension", answer.challenge ?? "") }));
  return socket;
}
