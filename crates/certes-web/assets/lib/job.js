// Calls the engine. Each `Job` is a lane in which only the newest request counts, and an answer on show
// is marked out of date, and cannot be acted on, from the moment that its request is replaced.

import { fill, h, set } from "./dom.js";
import { call, NO_ENGINE } from "./engine.js";
import { quoting } from "./wording.js";

/** Requests that end sooner than this many milliseconds show no progress. */
const PATIENCE = 300;
const POLL = 250;

document.addEventListener(
  "click",
  (event) => {
    if (!(event.target instanceof Element && event.target.closest(".stale"))) return;
    event.preventDefault();
    event.stopPropagation();
  },
  { capture: true },
);

/**
 * What the engine says when it refuses a request.
 * @typedef {object} Refusal
 * @property {string} error
 * @property {string | null} [field]
 * @property {string | null} [file]
 * @property {number | null} [line]
 * @property {number | null} [column]
 */

/** @typedef {{show: (message: string) => void}} ErrorSlot */

export class Job {
  /** @type {import("./engine.js").Call & {into?: Element} | null} */
  #current = null;
  #slots;
  /** The last request that was answered. */
  #answered = "";
  #stage = h("span", { role: "status" });
  #bar = h("progress", { "aria-label": "Progress" });
  #stop = h("button", { type: "button", onclick: () => this.#current?.stop() }, "Stop");
  #working = h("div", { class: "working", hidden: true }, this.#bar, this.#stage, this.#stop);
  #error = h("p", { class: "error", role: "alert" });

  /** @type {Refusal | null} why the last request was refused, if it was */
  refusal = null;
  /** Progress, the stop button, and errors that belong to no field. */
  element = h("div", { class: "job" }, this.#working, this.#error);

  /** @param {Record<string, ErrorSlot>} [slots] where to show an error in each field of the request */
  constructor(slots = {}) {
    this.#slots = slots;
  }

  /**
   * Cancels the older request and sends this one.
   * @param {string} route
   * @param {object} body
   * @param {{stage?: string, seconds?: number, into?: Element, series?: boolean}} [options]
   *   `into` holds the last answer: it is marked meanwhile, and hidden if the request is refused
   * @returns {Promise<any>} the report, or a `series` of them; or `null` if it was refused or a newer request took over
   */
  async run(route, body, { stage = "Working", seconds, into, series } = {}) {
    this.cancel();
    const text = JSON.stringify(body);
    const request = { ...call(route, text, seconds), into };
    this.#current = request;
    if (into) set(into, { "aria-busy": true }).classList.toggle("stale", text !== this.#answered);
    setTimeout(() => this.#watch(request, stage), PATIENCE);

    const answers = await request.answers;
    const [answer] = answers;
    if (this.#current !== request) return null;

    this.#current = null;
    this.#working.hidden = true;
    const refused = answer.outcome === "invalid";
    this.#answered = refused ? "" : text;
    if (into) set(into, { "aria-busy": false, hidden: refused }).classList.remove("stale");
    this.#report(refused ? answer : null);
    return refused ? null : series ? answers : answer;
  }

  /** Drops the request under way, which makes the engine stop working on it, and any old error. */
  cancel() {
    if (this.#current?.into) set(this.#current.into, { "aria-busy": false }).classList.remove("stale");
    this.#report(null);
    this.#current?.abandon();
    this.#current = null;
    this.#working.hidden = true;
  }

  /** @param {Refusal | null} refusal */
  #report(refusal) {
    this.refusal = refusal;
    for (const slot of Object.values(this.#slots)) slot.show("");
    const message = [refusal?.file, refusal?.error].filter(Boolean).join(": ");
    const slot = this.#slots[refusal?.field ?? ""];
    slot?.show(message);
    const retry = () => this.element.dispatchEvent(new Event("retry", { bubbles: true }));
    const again = message === NO_ENGINE && [
      " ",
      h("button", { type: "button", class: "link", onclick: retry }, "Try again"),
    ];
    fill(this.#error, !slot && quoting(message), again);
  }

  /**
   * @param {import("./engine.js").Call} request
   * @param {string} stage
   */
  async #watch(request, stage) {
    /** @type {import("./engine.js").Progress | null} */
    let progress = null;
    while (this.#current === request) {
      this.#working.hidden = false;
      set(this.#bar, { value: progress?.total ? progress.done / progress.total : null });
      fill(this.#stage, progress?.stage ?? stage);
      await new Promise((resolve) => setTimeout(resolve, POLL));
      if (this.#current !== request) return;
      progress = await request.progress();
    }
  }
}
