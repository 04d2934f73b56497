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
 * The focus stays with the control that takes the place of the one that had it.
 * @template {Element} E
 * @param {E} parent
 * @param {...Child} children
 * @returns {E}
 */
export function fill(parent, ...children) {
  const focused = document.activeElement;
  const hadFocus = focused !== null && focused !== parent && parent.contains(focused);
  const fragment = new DocumentFragment();
  for (const child of children.flat(2)) {
    if (child || child === 0) fragment.append(child instanceof Node ? child : String(child));
  }
  parent.replaceChildren(fragment);
  if (hadFocus) refocus(parent, focused);
  return parent;
}

/**
 * Focuses `old` if it is still there, or its like, or failing that `parent`.
 * @param {Element} parent
 * @param {Element} old
 */
function refocus(parent, old) {
  /** @type {(control: Element) => string | null} */
  const key = (control) =>
    control.getAttribute("data-key") ?? control.getAttribute("aria-label") ?? control.textContent;
  const controls = [
    ...parent.querySelectorAll(":is(button, input, select, summary, [tabindex]):not(:disabled)"),
  ];
  const heir = parent.contains(old)
    ? old
    : (controls.find((control) => key(control) === key(old)) ?? set(parent, { tabindex: -1 }));
  if (heir instanceof HTMLElement || heir instanceof SVGElement) heir.focus({ preventScroll: true });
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

let lastId = 0;

/** @returns {string} an id that no other element has */
export function freshId() {
  return `id${++lastId}`;
}
