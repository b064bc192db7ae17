// The flat tree: the document as it is drawn, through shadow roots and slots.

/**
 * A property's own getter. A form's fields cannot hide it, as they do the form's properties of the same name.
 * And in code that meets every kind of node, calling it is quicker than looking the property up.
 */
function getter<Of extends Node, Name extends keyof Of>(prototype: Of, name: Name): (node: Of) => Of[Name] {
  return Function.prototype.call.bind(Object.getOwnPropertyDescriptor(prototype, name)?.get as () => Of[Name]);
}

const parentNode = getter(Node.prototype, "parentNode");
const firstChild = getter(Node.prototype, "firstChild");
const nextSibling = getter(Node.prototype, "nextSibling");
const nodeType = getter(Node.prototype, "nodeType");
const openRoot = getter(Element.prototype, "shadowRoot");
export const tagOf = getter(Element.prototype, "localName");
export const firstElementOf = getter(Element.prototype, "firstElementChild");
export const elementAfter = getter(Element.prototype, "nextElementSibling");

/** `matches`, for an element that may be a form. */
export const is: (element: Element, selector: string) => boolean = Function.prototype.call.bind(
  Element.prototype.matches,
);

/** Scripts cannot find closed roots; the executor hands them over. */
const closedRoots = new WeakMap<Element, ShadowRoot>();
let anyClosed = false;

export function adoptClosedRoot(root: ShadowRoot): void {
  closedRoots.set(root.host, root);
  anyClosed = true;
}

export function shadowOf(element: Element): ShadowRoot | undefined {
  return openRoot(element) ?? (anyClosed ? closedRoots.get(element) : undefined);
}

function closedSlotOf(node: Node): HTMLSlotElement | undefined {
  const root = anyClosed && node.parentElement ? closedRoots.get(node.parentElement) : undefined;
  return root && [...root.querySelectorAll("slot")].find((slot) => slot.assignedNodes().includes(node));
}

export function parentOf(node: Node): Element | null {
  const parent = parentNode(node);
  if (!parent || !isElement(parent)) return parent instanceof ShadowRoot ? parent.host : null;
  return (node as Element).assignedSlot ?? closedSlotOf(node) ?? parent;
}

/** The component whose only control this is, and whose attributes therefore speak for it. */
export function hostOf(control: Element): Element | undefined {
  const root = control.getRootNode();
  if (!(root instanceof ShadowRoot)) return undefined;
  return root.querySelectorAll("a[href], button, input, select, textarea, [role]").length <= 1 ? root.host : undefined;
}

export function childNodesOf(element: Element): Node[] {
  if (tagOf(element) === "slot" && element instanceof HTMLSlotElement) {
    const assigned = element.assignedNodes();
    if (assigned.length > 0) return assigned;
  }
  const nodes: Node[] = [];
  for (let node = firstChild(shadowOf(element) ?? element); node; node = nextSibling(node)) nodes.push(node);
  return nodes;
}

export function childrenOf(element: Element): Element[] {
  return childNodesOf(element).filter(isElement);
}

export function isElement(node: Node): node is Element {
  return nodeType(node) === 1;
}

export function isText(node: Node): node is Text {
  return nodeType(node) === 3;
}

/** The element itself, or its nearest ancestor, that passes the test. */
export function closest(start: Element | null, test: (element: Element) => boolean): Element | undefined {
  for (let element = start; element; element = parentOf(element)) if (test(element)) return element;
  return undefined;
}

export function within(element: Element | null, ancestor: Element): boolean {
  return closest(element, (each) => each === ancestor) !== undefined;
}

export function rootOf(node: Node): Document | ShadowRoot {
  const root = node.getRootNode();
  return root instanceof ShadowRoot ? root : document;
}

/** The elements that an attribute such as aria-controls lists by id. */
export function referenced(element: Element, attribute: string): Element[] {
  const ids = element.getAttribute(attribute);
  if (!ids) return [];
  const root = rootOf(element);
  return ids.split(/\s+/).flatMap((id) => root.getElementById(id) ?? []);
}

/** The document and every shadow root in it. */
export function allRoots(): (Document | ShadowRoot)[] {
  const roots: (Document | ShadowRoot)[] = [document];
  for (const root of roots) {
    const walker = document.createTreeWalker(root, NodeFilter.SHOW_ELEMENT);
    for (let node = walker.nextNode(); node; node = walker.nextNode()) {
      const shadow = shadowOf(node as Element);
      if (shadow) roots.push(shadow);
    }
  }
  return roots;
}

export function focusedElement(): Element | null {
  let element = document.activeElement;
  for (let inner = element; inner; inner = shadowOf(inner)?.activeElement ?? null) element = inner;
  return element;
}

/** The innermost element that a press at this point would reach. */
export function elementAt(x: number, y: number): Element | null {
  let element = document.elementFromPoint(x, y);
  for (let root = element && shadowOf(element); element && root; root = shadowOf(element)) {
    // Slotted text answers as its host. What is drawn around the text is the next one in the stack.
    const host: Element = element;
    const inner = root.elementFromPoint(x, y);
    const next = inner === host ? slottedTextAt(host, x, y) : inner;
    if (!next || !within(next, host)) break;
    element = next;
    if (next.getRootNode() !== root) break;
  }
  return element;
}

function slottedTextAt(host: Element, x: number, y: number): Element | null {
  const range = new Range();
  for (const node of host.childNodes) {
    if (!isText(node)) continue;
    range.selectNode(node);
    for (const rect of range.getClientRects()) {
      if (x >= rect.left && x <= rect.right && y >= rect.top && y <= rect.bottom) {
        const slot = parentOf(node);
        return slot === host ? null : slot;
      }
    }
  }
  return null;
}
