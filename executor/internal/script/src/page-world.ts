// The entry of the page's own world. It runs before the page's scripts, and answers the isolated world.

import { droppedFilesRead, offerFiles } from "./page/files";
import { reportReplies, trackReplies } from "./page/replies";
import { markRequests } from "./page/requests";
import { looping, ORDERS, reportLate, reportPending, trackTimers } from "./page/timers";
import { ANSWER, type Pending, QUESTION, type Question } from "./page-channel";

const { stringify } = JSON;
const { CustomEvent } = window;
const dispatch = performance.dispatchEvent.bind(performance);

function pending(): Pending {
  const found = reportPending();
  reportReplies(found);
  return found;
}

const ANSWERS: Record<Question, () => unknown> = {
  ...ORDERS,
  running: looping,
  pending,
  late: reportLate,
  dropped: droppedFilesRead,
};

trackTimers();
trackReplies();
markRequests();
offerFiles();

performance.addEventListener(QUESTION, (event) => {
  const answer = ANSWERS[(event as CustomEvent<Question>).detail]();
  if (answer !== undefined) dispatch(new CustomEvent(ANSWER, { detail: stringify(answer) }));
});
