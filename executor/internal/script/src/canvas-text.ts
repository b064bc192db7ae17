// Runs in the page's world, only in a session with secrets, and notes what is written on each canvas.

import { ANSWER, QUESTION } from "./canvas-channel";

/** Bounds the memory of a canvas that counts or ticks. What was drawn longest ago goes first. */
const MOST = 5000;

const written = new WeakMap<HTMLCanvasElement, Set<string>>();

function note(canvas: HTMLCanvasElement, text: string): void {
  const texts = written.get(canvas) ?? new Set();
  if (!written.has(canvas)) {
    written.set(canvas, texts);
    canvas.addEventListener(QUESTION, () => {
      canvas.dispatchEvent(new CustomEvent(ANSWER, { detail: JSON.stringify([...texts]) }));
    });
  }
  texts.delete(text);
  texts.add(text);
  if (texts.size > MOST) texts.delete(texts.values().next().value as string);
}

for (const method of ["fillText", "strokeText"] as const) {
  CanvasRenderingContext2D.prototype[method] = new Proxy(CanvasRenderingContext2D.prototype[method], {
    apply(native, context: CanvasRenderingContext2D, args) {
      Reflect.apply(native, context, args);
      note(context.canvas, String(args[0]));
    },
  });
}
