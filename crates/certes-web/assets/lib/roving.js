// Makes a group of many small controls one stop for the Tab key, with the arrow keys moving inside it.

/**
 * @param {HTMLElement | SVGElement} group
 * @param {string} selector the controls, in order
 * @param {() => number} [rowLength] how far up and down move
 */
export function roving(group, selector, rowLength = () => 1) {
  /** @returns {(HTMLElement | SVGElement)[]} */
  const controls = () => /** @type {HTMLElement[]} */ ([...group.querySelectorAll(selector)]);
  group.addEventListener("focusin", ({ target }) => {
    if (!(target instanceof Element && target.matches(selector))) return;
    for (const stop of group.querySelectorAll(`${selector}[tabindex="0"]`))
      stop.setAttribute("tabindex", "-1");
    target.setAttribute("tabindex", "0");
  });
  group.addEventListener("keydown", (event) => {
    /** @type {Record<string, number | undefined>} */
    const moves = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -rowLength(), ArrowDown: rowLength() };
    const move = event instanceof KeyboardEvent ? moves[event.key] : undefined;
    if (move === undefined) return;
    event.preventDefault();
    const all = controls();
    all[all.findIndex((control) => control === event.target) + move]?.focus();
  });
}
