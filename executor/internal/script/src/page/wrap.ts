// The page may replace any built-in later, so the modules of its world keep their own references and use few.

export type Native = (...args: unknown[]) => unknown;

export const { apply } = Reflect;
export const { create } = Object;
export const now = performance.now.bind(performance);

const { construct } = Reflect;
const NativeProxy = Proxy;
const { replace, slice } = String.prototype;
const { test } = RegExp.prototype;

export const matches = (pattern: RegExp, text: string): boolean => apply(test, pattern, [text]);
export const replaced = (text: string, pattern: RegExp, by: string): string => apply(replace, text, [pattern, by]);
export const startOf = (text: string, length: number): string => apply(slice, text, [0, length]);

/** Puts a step around a built-in. The handler inherits nothing, for any member would count as a trap. */
export function wrap(
  holder: object,
  name: string,
  around: (native: Native, self: unknown, args: unknown[]) => unknown,
): void {
  const members = holder as Record<string, Native>;
  const handler: ProxyHandler<Native> = create(null);
  handler.apply = around;
  members[name] = new NativeProxy(members[name] as Native, handler);
}

/** Puts a step around the reading of a built-in property. */
export function wrapGetter(holder: object, name: string, around: (native: Native, self: unknown) => unknown): void {
  const descriptor = Object.getOwnPropertyDescriptor(holder, name) as PropertyDescriptor;
  wrap(descriptor, "get", around);
  Object.defineProperty(holder, name, descriptor);
}

/** Shows each new object of a built-in class to `made`, before the page has it. */
export function onConstruct<Made>(name: string, made: (object: Made) => void): void {
  const classes = window as unknown as Record<string, Native | undefined>;
  const native = classes[name];
  if (!native) return;
  const handler: ProxyHandler<Native> = create(null);
  handler.construct = (target, args, newTarget) => {
    const object = construct(target, args, newTarget);
    made(object);
    return object;
  };
  classes[name] = native.prototype.constructor = new NativeProxy(native, handler);
}
