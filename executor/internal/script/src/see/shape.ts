// What a small SVG is a picture of, told from its pixels. It knows the few icons that every set draws alike.

import { styleOf } from "../dom/layout";

export type Shape =
  "" | "plus" | "close" | "dots" | "pencil" | "trash" | "hamburger" | "search" | "down" | "up" | "left" | "right";

const SIZE = 48;

interface Blob {
  /** The inked pixels, as x and y. */
  points: [number, number][];
  left: number;
  top: number;
  width: number;
  height: number;
}

function outlineOf(part: SVGGeometryElement): Path2D {
  if (part instanceof SVGPathElement) return new Path2D(part.getAttribute("d") ?? "");
  if (part instanceof SVGPolylineElement) return new Path2D(`M${part.getAttribute("points")}`);
  if (part instanceof SVGPolygonElement) return new Path2D(`M${part.getAttribute("points")}z`);
  if (part instanceof SVGLineElement)
    return new Path2D(`M${[part.x1, part.y1, part.x2, part.y2].map((length) => length.baseVal.value).join(" ")}`);
  const { x, y, width, height } = part.getBBox();
  const path = new Path2D();
  if (part instanceof SVGRectElement) path.rect(x, y, width, height);
  else path.ellipse(x + width / 2, y + height / 2, width / 2, height / 2, 0, 0, 2 * Math.PI);
  return path;
}

let pad: OffscreenCanvasRenderingContext2D | undefined;

/** Draws an icon in black, and returns which pixels that inks. */
function ink(svg: Element): boolean[] {
  pad ??= new OffscreenCanvas(SIZE, SIZE).getContext("2d", {
    willReadFrequently: true,
  }) as OffscreenCanvasRenderingContext2D;
  pad.reset();
  const box = svg.getBoundingClientRect();
  const fit = new DOMMatrix().scale(SIZE / Math.max(box.width, box.height)).translate(-box.left, -box.top);
  for (const part of svg.querySelectorAll("*")) {
    const onScreen = part instanceof SVGGeometryElement && !part.closest("defs, mask, clipPath") && part.getScreenCTM();
    if (!onScreen) continue;
    const { fill, stroke, strokeWidth, fillRule, opacity, fillOpacity } = styleOf(part);
    if (Number(opacity) * Number(fillOpacity) < 0.5) continue;
    const path = outlineOf(part);
    pad.setTransform(fit.multiply(DOMMatrix.fromMatrix(onScreen)));
    Object.assign(pad, { lineWidth: Number.parseFloat(strokeWidth), lineCap: "round", lineJoin: "round" });
    if (fill !== "none" && fill !== "rgba(0, 0, 0, 0)") pad.fill(path, fillRule as CanvasFillRule);
    if (stroke !== "none") pad.stroke(path);
  }
  const { data } = pad.getImageData(0, 0, SIZE, SIZE);
  return Array.from({ length: SIZE * SIZE }, (_, i) => (data[4 * i + 3] as number) > 110);
}

function blobOf(points: [number, number][]): Blob {
  const [xs, ys] = [points.map(([x]) => x), points.map(([, y]) => y)];
  const [left, top] = [Math.min(...xs), Math.min(...ys)];
  return { points, left, top, width: Math.max(...xs) - left + 1, height: Math.max(...ys) - top + 1 };
}

/** The connected patches of pixels that are set, the largest first. */
function patchesOf(pixels: boolean[]): Blob[] {
  const left = [...pixels];
  const patches: Blob[] = [];
  for (let start = left.indexOf(true); start >= 0; start = left.indexOf(true, start)) {
    const points: [number, number][] = [[start % SIZE, Math.floor(start / SIZE)]];
    left[start] = false;
    for (const [x, y] of points)
      for (const [u, v] of [
        [x - 1, y],
        [x + 1, y],
        [x, y - 1],
        [x, y + 1],
      ] as [number, number][])
        if (u >= 0 && u < SIZE && left[v * SIZE + u]) {
          left[v * SIZE + u] = false;
          points.push([u, v]);
        }
    if (points.length > 3) patches.push(blobOf(points));
  }
  return patches.sort((a, b) => b.width * b.height - a.width * a.height);
}

/** The share of a blob's ink that passes a test, with x and y running from -1 to 1 across its box. */
function share({ points, left, top, width, height }: Blob, test: (x: number, y: number) => boolean): number {
  return (
    points.filter(([x, y]) => test((2 * (x - left) + 1) / width - 1, (2 * (y - top) + 1) / height - 1)).length /
    points.length
  );
}

const { abs, hypot, min, max } = Math;
const square = ({ width, height }: Blob, slack = 0.15) => abs(width - height) <= slack * max(width, height);
const density = ({ points, width, height }: Blob) => points.length / (width * height);

/** How far a blob's ink reaches across, as a part of its width, between two heights from 0 to 1. */
function span(blob: Blob, from: number, to: number): number {
  const xs = blob.points
    .filter(([, y]) => y - blob.top >= from * blob.height && y - blob.top < to * blob.height)
    .map(([x]) => x);
  return xs.length > 0 ? (max(...xs) - min(...xs) + 1) / blob.width : 0;
}

/** Whether a blob is much the same when it is flipped along an axis. */
function mirrored({ points, left, top, width, height }: Blob, axis: "x" | "y"): boolean {
  const inked = new Set(points.map(([x, y]) => y * SIZE + x));
  const flipped = points.map(([x, y]) =>
    axis === "x" ? y * SIZE + 2 * left + width - 1 - x : (2 * top + height - 1 - y) * SIZE + x,
  );
  return (
    flipped.filter((at) => [0, 1, -1, SIZE, -SIZE].some((off) => inked.has(at + off))).length > 0.97 * points.length
  );
}

function crossed(blob: Blob): Shape {
  if (!square(blob) || share(blob, (x, y) => hypot(x, y) < 0.15) === 0) return "";
  const even = (...arms: ((x: number, y: number) => boolean)[]) =>
    arms.every((arm) => abs(share(blob, arm) - 0.25) < 0.08);
  const upright = even(
    (x, y) => x > abs(y),
    (x, y) => -x > abs(y),
    (x, y) => y >= abs(x),
  );
  if (
    share(blob, (x, y) => min(abs(x), abs(y)) < 0.26) > 0.98 &&
    upright &&
    density(blob) < 0.5 &&
    span(blob, 0.25, 0.33) < 1.3 * span(blob, 0.05, 0.15) + 0.03
  )
    return "plus";
  const slanted = even(
    (x, y) => x > 0 && y > 0,
    (x, y) => x < 0 && y > 0,
    (x, y) => x > 0 && y < 0,
  );
  return share(blob, (x, y) => abs(abs(x) - abs(y)) < 0.38) > 0.97 && slanted && density(blob) < 0.6 ? "close" : "";
}

function pointing(blob: Blob): Shape {
  const ways: [Shape, (x: number, y: number) => [number, number]][] =
    blob.width > blob.height
      ? [
          ["down", (x, y) => [x, y]],
          ["up", (x, y) => [x, -y]],
        ]
      : [
          ["right", (x, y) => [y, x]],
          ["left", (x, y) => [y, -x]],
        ];
  const long = max(blob.width, blob.height) / min(blob.width, blob.height);
  if (long < 1.3 || long > 2.4) return "";
  const fits = ([, turn]: (typeof ways)[number]) => {
    const part = (test: (across: number, along: number) => boolean) => share(blob, (x, y) => test(...turn(x, y)));
    const solid = part((across, along) => abs(across) < 0.2 && along < -0.6) > 0;
    return (
      part((across, along) => along < 1.45 - 2 * abs(across)) > 0.96 &&
      abs(part((across) => across > 0) - 0.5) < 0.07 &&
      (solid ? density(blob) > 0.5 : part((across, along) => along > 0.1 - 2 * abs(across)) > 0.96)
    );
  };
  return ways.find(fits)?.[0] ?? "";
}

function isPencil(whole: Blob): boolean {
  // A line may be drawn under it.
  const band = share(whole, (x, y) => abs(x + y) < 0.56);
  const underlined = share(whole, (x, y) => abs(x + y) < 0.56 || y > 0.78);
  const widthAt = (from: number, to: number) => {
    const across = whole.points.flatMap(([x, y]) => {
      const [u, v] = [(x - whole.left) / whole.width, (y - whole.top) / whole.height];
      return (u - v + 1) / 2 >= from && (u - v + 1) / 2 < to && abs(u + v - 1) < 0.3 ? u + v : [];
    });
    return across.length > 0 ? max(...across) - min(...across) : 0;
  };
  const body = [widthAt(0.25, 0.35), widthAt(0.4, 0.5), widthAt(0.55, 0.65)];
  const straight =
    min(...body) > 0.25 && max(...body) - min(...body) < 0.07 && widthAt(0.75, 0.85) < max(...body) + 0.1;
  return (
    square(whole) &&
    (band > 0.97 || (band > 0.75 && underlined > 0.98)) &&
    straight &&
    share(whole, (x, y) => y - x > 1.75) > 0
  );
}

/** A pencil that reaches out of the top right corner of a sheet. */
function penOnSheet([sheet, ...rest]: Blob[], whole: Blob): boolean {
  const pen = blobOf(rest.flatMap((patch) => patch.points));
  const cornered = pen.top <= whole.top + 1 && pen.left + pen.width >= whole.left + whole.width - 1;
  const slanted = square(pen) && pen.width > 0.55 * whole.width && share(pen, (x, y) => abs(x + y) < 0.7) > 0.97;
  return cornered && slanted && span(sheet as Blob, 0.9, 1) > 0.75 && span(sheet as Blob, 0, 0.1) < 0.8;
}

function isBin(whole: Blob): boolean {
  const tall = whole.height / whole.width;
  const lid = max(span(whole, 0.04, 0.3));
  const body = [span(whole, 0.42, 0.55), span(whole, 0.6, 0.72), span(whole, 0.8, 0.9)];
  const flat = span(whole, 0.96, 1) > 0.45 && span(whole, 0, 0.03) < 0.62 && span(whole, 0, 0.03) > 0.18;
  const closed = share(whole, (x, y) => abs(x) < 0.1 && y > 0.85) > 0;
  return (
    tall > 0.98 &&
    tall < 1.4 &&
    lid > 0.97 &&
    mirrored(whole, "x") &&
    flat &&
    closed &&
    min(...body) > 0.62 &&
    max(...body) < 0.93 &&
    (body[0] as number) >= (body[2] as number) - 0.02
  );
}

function isMagnifier(whole: Blob): boolean {
  const ring = (x: number, y: number) => [0.1, 0.25].some((off) => abs(hypot(x + off, y + off) - (0.9 - off)) < 0.2);
  const handle = (x: number, y: number) => x > 0.3 && abs(x - y) < 0.3;
  return (
    square(whole) &&
    share(whole, (x, y) => ring(x, y) || handle(x, y)) > 0.96 &&
    share(whole, (x, y) => x > 0.8 && y > 0.8) > 0 &&
    share(whole, (x, y) => x + y < -0.9) > 0.1 &&
    share(whole, (x, y) => x > 0.88 && y < 0.5) === 0
  );
}

function classify(pixels: boolean[], inside = false): Shape {
  const patches = patchesOf(pixels);
  const [largest, ...rest] = patches;
  if (!largest) return "";
  const whole = blobOf(patches.flatMap((patch) => patch.points));
  if (
    patches.length === 3 &&
    rest.every((each) => abs(each.width - largest.width) <= 2 && abs(each.height - largest.height) <= 2)
  ) {
    if (square(largest, 0.3) && min(whole.width, whole.height) <= largest.width + 2) return "dots";
    if (largest.width > 4 * largest.height && whole.width <= largest.width + 2) return "hamburger";
  }
  const simple = patches.length === 1 ? crossed(whole) || pointing(whole) : "";
  if (simple || inside) return simple;
  const onSheet = patches.length > 1 && patches.length < 5 && square(whole) && penOnSheet(patches, whole);
  if (isPencil(whole) || onSheet) return "pencil";
  if (isBin(whole)) return "trash";
  if (patches.length <= 2 && isMagnifier(whole) && largest.points.length > 0.8 * whole.points.length) return "search";
  if (
    !mirrored(whole, "x") ||
    !mirrored(whole, "y") ||
    !square(largest, 0.08) ||
    largest.width < whole.width ||
    largest.height < whole.height
  )
    return "";
  // A ring around a sign, or a disc with the sign cut out of it.
  const within = (x: number, y: number) =>
    hypot(x - largest.left - largest.width / 2, y - largest.top - largest.height / 2) < 0.42 * largest.width;
  const own = new Set(rest.flatMap((patch) => patch.points.map(([x, y]) => y * SIZE + x)));
  const sign = classify(
    pixels.map((set, i) => (rest.length > 0 ? own.has(i) : !set && within(i % SIZE, Math.floor(i / SIZE)))),
    true,
  );
  return /^(plus|close|dots)$/.test(sign) ? sign : "";
}

const known = new Map<string, Shape>();

export function shapeOf(svg: Element): Shape {
  const { width, height } = svg.getBoundingClientRect();
  if (min(width, height) < 4 || max(width, height) > 64 || svg.childElementCount > 12) return "";
  // A turned arrow is the same drawing, and another picture.
  const key = `${svg.innerHTML} ${(svg as SVGSVGElement).getScreenCTM()?.b.toFixed(1)} ${Math.sign((svg as SVGSVGElement).getScreenCTM()?.d ?? 1)}`;
  if (!known.has(key) && known.size < 500) known.set(key, classify(ink(svg)));
  return known.get(key) ?? "";
}
