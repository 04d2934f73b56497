// Builds elements. Strings only ever become text nodes, so nothing from a user's file is parsed as markup.

/** @typedef {Node | string | number | false | null | undefined} Leaf */
/** @typedef {Leaf | ReadonlyArray<Leaf | ReadonlyArray<Leaf>>} Child */
/** @typedef {Record<string, string | number | boolean | null | undefined | ((event: any) => unknown)>} Attributes */

/**
 * Sets attributes. `onclick` and its kind add listeners; `false` and nothing remove the attribute,
 * except that `aria-` states are spelt out.
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes
 * @returns {E}
 */
export function set(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    const isState = name.startsWith("aria-");
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else if (value === null || value === undefined || (value === false && !isState))
      element.removeAttribute(name);
    else element.setAttribute(name, value === true && !isState ? "" : String(value));
  }
  return element;
}

/**
 * Replaces the children of `parent`. `false` and nothing are left out, for `condition && child`.
 * @template {Element} E
 * @param {E} parent
 * @param {...Child} children
 * @returns {E}
 */
export function fill(parent, ...children) {
  const fragment = new DocumentFragment();
  for (const child of children.flat(2)) {
    if (child || child === 0) fragment.append(child instanceof Node ? child : String(child));
  }
  parent.replaceChildren(fragment);
  return parent;
}

/**
 * An HTML element.
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Attributes} [attributes]
 * @param {...Child} children
 * @returns {HTMLElementTagNameMap[K]}
 */
export function h(tag, attributes = {}, ...children) {
  return fill(set(document.createElement(tag), attributes), ...children);
}

/**
 * An SVG element.
 * @template {keyof SVGElementTagNameMap} K
 * @param {K} tag
 * @param {Attributes} [attributes]
 * @param {...Child} children
 * @returns {SVGElementTagNameMap[K]}
 */
export function svg(tag, attributes = {}, ...children) {
  return fill(set(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes), ...children);
}

/**
 * Like `fill`, but the focus stays with the element that has the same `data-key`.
 * @param {Element} parent
 * @param {...Child} children
 */
export function refill(parent, ...children) {
  const key = parent.contains(document.activeElement) && document.activeElement?.getAttribute("data-key");
  fill(parent, ...children);
  const heir = key && parent.querySelector(`[data-key="${CSS.escape(key)}"]`);
  if (heir instanceof HTMLElement || heir instanceof SVGElement) heir.focus({ preventScroll: true });
}

let lastId = 0;

/** @returns {string} an id that no other element has */
export function freshId() {
  return `id${++lastId}`;
}
