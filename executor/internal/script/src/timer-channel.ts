// How the isolated world asks the page's world about timers. DOM events are the one thing that crosses
// worlds, and they do so synchronously. `performance` carries them because document.open() spares it.

export const QUESTION = "saccade:timers?";
export const ANSWER = "saccade:timers!";

/** `begin` and `end` bracket an action, and `resume` takes the last one up again; the others only ask. */
export type Question = "begin" | "resume" | "end" | "running" | "pending";

export interface Pending {
  /** The delay, in milliseconds, of a timer that the action set off and that is worth waiting for. */
  awaited?: number;
  /** Whether any one-off timer is due within a few seconds. */
  soon: boolean;
}
