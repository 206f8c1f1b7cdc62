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
 * Builds an element. Strings among the children become text, never markup.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string>} [attributes]
 * @param {...(Node | string)} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function element(tag, attributes = {}, ...children) {
  const built = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) built.setAttribute(name, value);
  built.append(...children);
  return built;
}

/**
 * Gives an element a text, unless it has that text already. Writing it again would
 * have a screen reader repeat it, and the browser lay out the page afresh.
 * @param {Element} target
 * @param {string | number} text
 */
export function setText(target, text) {
  if (target.textContent !== String(text)) target.textContent = String(text);
}

/**
 * Gives an element its children, unless it has equal ones already. A picture that is replaced would blink.
 * @param {Element} target
 * @param {...(Node | string)} children
 */
export function setChildren(target, ...children) {
  const wanted = /** @type {Element} */ (target.cloneNode());
  wanted.append(...children);
  if (!wanted.isEqualNode(target)) target.replaceChildren(...wanted.childNodes);
}

/**
 * Builds an image that only decorates, so screen readers skip it.
 * @param {string} src
 * @param {string} [className]
 */
export function picture(src, className = "") {
  return element("img", { src, class: className, alt: "", draggable: "false" });
}

/**
 * Writes a length of time as a clock does, such as "1:05".
 * @param {number} seconds a whole number
 */
export const clockText = (seconds) => `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
