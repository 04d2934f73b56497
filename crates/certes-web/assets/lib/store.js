// A view's inputs, files included, with their history. The view is drawn from these and nothing else.

import { keepFiles, keepRecord, keptFiles, keptRecord } from "./storage.js";

const UNDO_DEPTH = 200;
/** Keys pressed in one box within this many milliseconds of each other are one step. */
const TYPING_PAUSE = 700;

/** @template {Record<string, any>} T */
export class Store {
  /** @type {T[]} */
  #past = [];
  /** @type {T[]} */
  #future = [];
  #name;
  /** @type {Record<string, string>} for each field that holds files, what storage calls that input */
  #inputs = {};
  /** @type {Record<string, string>} for each such field, the key of its files */
  #keys;
  #typing = { field: "", at: 0 };

  /** @type {() => unknown} called after each step; it gives `false` if the new input got no answer */
  onchange = () => true;

  /**
   * @param {string} name
   * @param {T} example what the view starts on
   */
  constructor(name, example) {
    const { fileKeys = {}, ...kept } = keptRecord(name);
    this.#name = name;
    this.#keys = fileKeys;
    /** @type {Readonly<T>} */
    this.state = { ...example, ...kept };
  }

  /**
   * Loads the fields that hold lists of files.
   * @param {Record<string, string>} inputs for each, a name that no other view uses
   * @returns {Promise<this>}
   */
  async withFiles(inputs) {
    this.#inputs = inputs;
    for (const [field, input] of Object.entries(inputs)) {
      // A record with no key is from a release that kept one set of files, under the input's name.
      this.state = { ...this.state, [field]: await keptFiles(this.#keys[field] ?? input) };
    }
    return this;
  }

  /** @param {T} state */
  #become(state) {
    /** @type {Record<string, unknown>} */
    const record = { ...state, fileKeys: this.#keys };
    for (const [field, input] of Object.entries(this.#inputs)) {
      if (state[field] !== this.state[field]) this.#keys[field] = keepFiles(input, state[field]);
      delete record[field];
    }
    this.state = state;
    keepRecord(this.#name, record);
  }

  /**
   * A change that is no step, and that nobody is told of.
   * @param {Partial<T>} changes
   */
  set(changes) {
    this.#become({ ...this.state, ...changes });
  }

  /**
   * A step, which `undo` takes back.
   * @param {Partial<T>} changes
   * @returns {unknown} what `onchange` gives
   */
  edit(changes) {
    this.#past = [...this.#past.slice(1 - UNDO_DEPTH), this.state];
    this.#future = [];
    this.#typing.field = "";
    this.set(changes);
    return this.onchange();
  }

  /**
   * Like `edit`, but a run of key presses is one step.
   * @param {Partial<T>} changes
   */
  type(changes) {
    const typing = { field: Object.keys(changes).join(), at: Date.now() };
    const goesOn = typing.field === this.#typing.field && typing.at - this.#typing.at < TYPING_PAUSE;
    if (goesOn) {
      this.set(changes);
      this.onchange();
    } else this.edit(changes);
    this.#typing = typing;
  }

  /**
   * Like `edit`, for a move that stands only if it is answered.
   * @param {Partial<T>} changes
   * @returns {Promise<boolean>} false if it was taken back
   */
  async attempt(changes) {
    const before = this.state;
    if ((await this.edit(changes)) !== false || this.#past.at(-1) !== before) return true;
    this.#past.pop();
    this.#become(before);
    await this.onchange();
    return false;
  }

  /** @returns {boolean} */
  get canUndo() {
    return this.#past.length > 0;
  }

  /** @returns {boolean} */
  get canRedo() {
    return this.#future.length > 0;
  }

  undo() {
    this.#travel(this.#past, this.#future);
  }

  redo() {
    this.#travel(this.#future, this.#past);
  }

  /**
   * @param {T[]} from
   * @param {T[]} to
   */
  #travel(from, to) {
    const state = from.pop();
    if (!state) return;
    to.push(this.state);
    this.#typing.field = "";
    this.#become(state);
    this.onchange();
  }
}
