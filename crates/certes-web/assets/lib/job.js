// Calls the server. Each `Job` is a lane in which only the newest request counts, and an answer on show
// is marked out of date, and cannot be acted on, from the moment that its request is replaced.

import { fill, h, set } from "./dom.js";
import { quoting } from "./wording.js";

/** Requests that end sooner than this many milliseconds show no progress. */
const PATIENCE = 300;
const POLL = 250;

export const NO_SERVER = "The server does not answer. Is certes serve still running?";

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
 * What the server says when it refuses a request.
 * @typedef {object} Refusal
 * @property {string} error
 * @property {string | null} [field]
 * @property {string | null} [file]
 */

/** @typedef {{show: (message: string) => void}} ErrorSlot */

export class Job {
  /** @type {{name: string, abort: AbortController, into?: Element} | null} */
  #current = null;
  #slots;
  /** The last request that was answered. */
  #answered = "";
  #stage = h("span", { role: "status" });
  #bar = h("progress", { "aria-label": "Progress" });
  #stop = h("button", { type: "button", onclick: () => this.#stopSearch() }, "Stop");
  #meter = h("div", { class: "meter", hidden: true }, this.#bar, this.#stage, this.#stop);
  #error = h("p", { class: "error", role: "alert" });

  /** @type {Refusal | null} why the last request was refused, if it was */
  refusal = null;
  /** Progress, the stop button, and errors that belong to no field. */
  element = h("div", { class: "job" }, this.#meter, this.#error);

  /** @param {Record<string, ErrorSlot>} [slots] where to show an error in each field of the request */
  constructor(slots = {}) {
    this.#slots = slots;
  }

  /**
   * Cancels the older request and sends this one.
   * @param {string} route
   * @param {object} body
   * @param {{stage?: string, seconds?: number, into?: Element}} [options]
   *   `into` holds the last answer: it is marked meanwhile, and hidden if the request is refused
   * @returns {Promise<any>} the report, or `null` if it was refused or a newer request took over
   */
  async run(route, body, { stage = "Working", seconds, into } = {}) {
    this.cancel();
    const request = { name: crypto.randomUUID(), abort: new AbortController(), into };
    const text = JSON.stringify(body);
    this.#current = request;
    if (into) set(into, { "aria-busy": true }).classList.toggle("stale", text !== this.#answered);
    setTimeout(() => this.#watch(request.name, stage), PATIENCE);

    const query = new URLSearchParams({ job: request.name, ...(seconds && { time_limit: String(seconds) }) });
    const answer = await fetch(`/api/v1/${route}?${query}`, {
      method: "POST",
      headers: { "content-type": "application/json" },
      body: text,
      signal: request.abort.signal,
    })
      .then((response) => response.json())
      .catch(() => ({ outcome: "invalid", error: NO_SERVER }));
    if (this.#current !== request) return null;

    this.#current = null;
    this.#meter.hidden = true;
    const refused = answer.outcome === "invalid";
    this.#answered = refused ? "" : text;
    if (into) set(into, { "aria-busy": false, hidden: refused }).classList.remove("stale");
    this.#report(refused ? answer : null);
    return refused ? null : answer;
  }

  /** Drops the request under way, which makes the server stop working on it, and any old error. */
  cancel() {
    if (this.#current?.into) set(this.#current.into, { "aria-busy": false }).classList.remove("stale");
    this.#report(null);
    this.#current?.abort.abort();
    this.#current = null;
    this.#meter.hidden = true;
  }

  /** @param {Refusal | null} refusal */
  #report(refusal) {
    this.refusal = refusal;
    for (const slot of Object.values(this.#slots)) slot.show("");
    const message = [refusal?.file, refusal?.error].filter(Boolean).join(": ");
    const slot = this.#slots[refusal?.field ?? ""];
    slot?.show(message);
    const retry = () => this.element.dispatchEvent(new Event("retry", { bubbles: true }));
    const again = message === NO_SERVER && [
      " ",
      h("button", { type: "button", class: "link", onclick: retry }, "Try again"),
    ];
    fill(this.#error, !slot && quoting(message), again);
  }

  /**
   * @param {string} name
   * @param {string} stage
   */
  async #watch(name, stage) {
    /** @type {{stage: string, done: number, total: number} | null} */
    let progress = null;
    while (this.#current?.name === name) {
      this.#meter.hidden = false;
      set(this.#bar, { value: progress?.total ? progress.done / progress.total : null });
      fill(this.#stage, progress?.stage ?? stage);
      await new Promise((resolve) => setTimeout(resolve, POLL));
      if (this.#current?.name !== name) return;
      const news = await fetch(`/api/v1/jobs/${name}`).catch(() => null);
      progress = news?.ok ? (await news.json()).progress : null;
    }
  }

  /** Asks for what is proved so far; it arrives as the answer to the request under way. */
  #stopSearch() {
    if (this.#current) fetch(`/api/v1/jobs/${this.#current.name}`, { method: "DELETE" }).catch(() => null);
  }
}
