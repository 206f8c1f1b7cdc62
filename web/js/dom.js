// A page says what it should look like, as plain values. This module makes the document look like that.
// It changes only what differs, so focus, scrolling and half-typed text stay where they are.

/**
 * @typedef {{tag: string, attributes: Attributes, children: (View | string)[]}} View an element as it should be
 * @typedef {View | string | number | false | null | undefined | Child[]} Child what is false, missing or "" is left out
 */

/**
 * An element's attributes, by their names in HTML. These are special:
 * - `key`, or else `id`, tells an item of a list from its neighbours, wherever it moves.
 * - `class` may be a list, and `style` is an object.
 * - `onclick` and the like are handlers, and `oncreate` is called with a new element.
 * - `data-own-children` leaves what is in it alone.
 * @typedef {Record<string, any>} Attributes
 */

/**
 * Returns the element that the page must have.
 * @template {Element} [T=HTMLElement]
 * @param {string} id
 * @param {new () => T} [Type]
 * @returns {T}
 */
export function byId(id, Type = /** @type {any} */ (HTMLElement)) {
  const found = document.getElementById(id);
  if (!(found instanceof Type)) throw new Error(`The page has no ${Type.name} with the id "${id}".`);
  return found;
}

/**
 * Describes an element. Strings among the children become text, never markup.
 * @param {string} tag
 * @param {Attributes} [attributes]
 * @param {...Child} children
 * @returns {View}
 */
export const view = (tag, attributes = {}, ...children) => ({ tag, attributes, children: flatten(children) });

/**
 * @param {Child} child
 * @returns {(View | string)[]}
 */
function flatten(child) {
  if (Array.isArray(child)) return child.flatMap(flatten);
  if (typeof child === "number") return [String(child)];
  return child ? [child] : [];
}

/** @type {WeakMap<Node, Attributes>} what each element was last given */
const given = new WeakMap();

/**
 * Makes an element's children look like some views.
 * @param {Element | string} target the element, or its id
 * @param {...Child} children
 */
export function draw(target, ...children) {
  const focused = document.activeElement;
  drawChildren(typeof target === "string" ? byId(target) : target, flatten(children));
  // Moving an element takes the focus out of it.
  const lostFocus = focused instanceof HTMLElement && focused.isConnected && focused !== document.activeElement;
  if (lostFocus) focused.focus({ preventScroll: true });
}

/**
 * @param {string} tag
 * @param {Attributes} [attributes]
 */
const keyOf = (tag, attributes) => `${tag.toLowerCase()} ${attributes?.key ?? attributes?.id ?? ""}`;

/**
 * @param {Element} parent
 * @param {(View | string)[]} views
 */
function drawChildren(parent, views) {
  /** @type {Map<string, ChildNode[]>} */
  const spare = new Map();
  for (const node of [...parent.childNodes].reverse()) {
    const key = keyOf(node.nodeName, given.get(node));
    if (!spare.has(key)) spare.set(key, []);
    spare.get(key)?.push(node);
  }
  const nodes = views.map((wanted) => {
    const key = typeof wanted === "string" ? keyOf("#text") : keyOf(wanted.tag, wanted.attributes);
    const node = spare.get(key)?.pop();
    if (!node) return typeof wanted === "string" ? new Text(wanted) : build(wanted);
    update(node, wanted);
    return node;
  });
  for (const node of [...spare.values()].flat()) node.remove();
  let next = parent.firstChild;
  for (const node of nodes) {
    if (node === next) next = node.nextSibling;
    else parent.insertBefore(node, next);
  }
}

/**
 * @param {ChildNode} node
 * @param {View | string} wanted
 */
function update(node, wanted) {
  if (typeof wanted !== "string") {
    // The children come first, as a list's value needs its options.
    if (!wanted.attributes["data-own-children"]) drawChildren(/** @type {Element} */ (node), wanted.children);
    dress(/** @type {HTMLElement} */ (node), wanted.attributes);
  } else if (node.textContent !== wanted) {
    node.textContent = wanted; // writing the same again would have a screen reader repeat it
  }
}

const SVG_TAGS = ["svg", "path", "polyline"];

/**
 * Makes a new element of a view. Only an animation, which no state describes, needs to call this itself.
 * @param {View} wanted
 * @returns {HTMLElement}
 */
export function build(wanted) {
  const kind = SVG_TAGS.includes(wanted.tag) ? "2000/svg" : "1999/xhtml";
  const built = /** @type {HTMLElement} */ (document.createElementNS(`http://www.w3.org/${kind}`, wanted.tag));
  update(built, wanted);
  wanted.attributes.oncreate?.(built);
  return built;
}

/**
 * Gives an element some attributes, and takes away those that it was given before and is not now.
 * @param {HTMLElement | string} target the element, or its id
 * @param {Attributes} attributes
 */
export function dress(target, attributes) {
  const node = typeof target === "string" ? byId(target) : target;
  const before = given.get(node) ?? {};
  given.set(node, attributes);
  for (const name of Object.keys({ ...before, ...attributes })) {
    const value = attributes[name];
    if (name === "key" || name === "oncreate") continue;
    if (name === "style") setStyle(node, before.style, value);
    else if (name === "value" && node.matches("select, input")) setValue(node, before.value, value);
    else if (name === "checked" || name.startsWith("on")) Object.assign(node, { [name]: value ?? null });
    else setAttribute(node, name, value);
  }
}

/**
 * @param {Element} node
 * @param {string} name
 * @param {unknown} value
 */
function setAttribute(node, name, value) {
  const isSwitch = typeof value === "boolean" && !name.startsWith("aria-");
  const text = Array.isArray(value) ? value.filter(Boolean).join(" ") : String(value);
  if (isSwitch || value === undefined) node.toggleAttribute(name, value === true);
  else if (node.getAttribute(name) !== text) node.setAttribute(name, text);
}

/**
 * The pages' security policy forbids the style attribute, so each property is set by itself.
 * @param {HTMLElement} node
 * @param {Attributes} [before]
 * @param {Attributes} [style]
 */
function setStyle(node, before = {}, style = {}) {
  for (const name of Object.keys({ ...before, ...style })) {
    if (before[name] !== style[name]) node.style.setProperty(name, String(style[name] ?? ""));
  }
}

/**
 * @param {HTMLElement} node
 * @param {unknown} before
 * @param {unknown} value
 */
function setValue(node, before, value) {
  const field = /** @type {HTMLInputElement} */ (node);
  // Someone may be half way through typing, as with "" or "1.0" on the way to 1.05.
  const isTyping = field === document.activeElement && field.matches("input:not([type=range])");
  if (isTyping && (value === before || value === field.valueAsNumber)) return;
  if (field.value !== String(value ?? "")) field.value = String(value ?? "");
}

/**
 * Opens or closes a dialog.
 * @param {string} id
 * @param {boolean} open
 * @param {() => void} closed is told when the person closes it
 */
export function drawDialog(id, open, closed) {
  const dialog = byId(id, HTMLDialogElement);
  // The close event alone comes too late: a drawing in between would open the dialog again.
  dialog.onclose = () => dialog.open || closed();
  dialog.oncancel = closed;
  dialog.onsubmit = closed;
  if (open && !dialog.open) dialog.showModal();
  if (!open) dialog.close();
}
