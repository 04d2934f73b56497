// Keeps every input across a reload.
//
// Settings and text are small and go to localStorage at once. Files can be large and go to IndexedDB.
// Storage may be full or forbidden, and the page must work regardless, so its failures are ignored.

const PREFIX = "certes.v1.";
const UNDO_DEPTH = 200;

/**
 * A view's inputs, with undo.
 * @template {object} T
 */
export class Store {
  /** @type {T[]} */
  #past = [];
  #key;

  /**
   * @param {string} name
   * @param {T} example what the view starts on
   */
  constructor(name, example) {
    this.#key = PREFIX + name;
    /** @type {Readonly<T>} */
    this.state = example;
    try {
      this.state = { ...example, ...JSON.parse(localStorage.getItem(this.#key) ?? "{}") };
    } catch {
      // Start on the example.
    }
  }

  /** @param {Partial<T>} changes */
  set(changes) {
    this.state = { ...this.state, ...changes };
    try {
      localStorage.setItem(this.#key, JSON.stringify(this.state));
    } catch {
      // The input lives on until the page is closed.
    }
  }

  /**
   * Like `set`, but `undo` takes it back.
   * @param {Partial<T>} changes
   */
  edit(changes) {
    this.#past = [...this.#past.slice(1 - UNDO_DEPTH), this.state];
    this.set(changes);
  }

  /** @returns {boolean} */
  get canUndo() {
    return this.#past.length > 0;
  }

  undo() {
    this.set(this.#past.pop() ?? {});
  }
}

/**
 * @param {IDBTransactionMode} mode
 * @param {(files: IDBObjectStore) => IDBRequest} act
 * @returns {Promise<any>} the request's result, or nothing if storage failed
 */
function withFiles(mode, act) {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open(`${PREFIX}files`);
    opening.onupgradeneeded = () => opening.result.createObjectStore("files");
    opening.onerror = reject;
    opening.onsuccess = () => {
      const transaction = opening.result.transaction("files", mode);
      const request = act(transaction.objectStore("files"));
      transaction.oncomplete = () => resolve(request.result);
      transaction.onabort = reject;
      opening.result.close();
    };
  }).catch(() => undefined);
}

/**
 * @param {string} name
 * @param {import("./files.js").Upload[]} files
 * @returns {Promise<void>}
 */
export async function keepFiles(name, files) {
  await withFiles("readwrite", (store) => store.put(files, name));
}

/**
 * @param {string} name
 * @returns {Promise<import("./files.js").Upload[]>}
 */
export async function keptFiles(name) {
  return (await withFiles("readonly", (store) => store.get(name))) ?? [];
}
