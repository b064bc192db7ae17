// How the isolated world asks the page's world what only that can see. DOM events are the one thing that crosses
// worlds, and they do so synchronously. `performance` carries them because document.open() spares it.

export const QUESTION = "saccade:timers?";
export const ANSWER = "saccade:timers!";

/**
 * `begin` and `end` bracket an action, and `resume` takes the last one up again. `answered` says that the page has
 * acknowledged its write, and `round` starts a wait for every timer to have a turn. The others only ask.
 */
export type Question = "begin" | "resume" | "end" | "answered" | "round" | "running" | "pending" | "late" | "dropped";

/** Which timers are pending that may yet write, such as a debounce's or an autosave's. */
export interface Late {
  any?: true;
  /** One that an action set off. */
  ofAction?: true;
  /** One that has not had its turn in this round. */
  unturned?: true;
}

export interface Pending {
  /** The delay, in milliseconds, of a timer that the action set off and that is worth waiting for. */
  awaited?: number;
  /** The delays of the action's longer timers that may be debounces. */
  debounces: Record<number, true>;
  /** Who has yet to answer a message of the action's. */
  reply?: string;
  /** Whether a one-off timer is due within a few seconds, or a page that is loading waits for a reply. */
  soon: boolean;
  /** Whether the loading left such a timer that has work to do, and whether it left an interval. */
  starting?: true;
  polling?: true;
}
