// How the isolated world asks the page's world what was written on a canvas: by events on the canvas.

export const QUESTION = "saccade:written?";
export const ANSWER = "saccade:written!";
