// What the browser keeps across a reload.
//
// Settings and text are small and are written at once: to sessionStorage, which is this tab's alone,
// and to localStorage, from which a new tab starts. Files can be large and go to IndexedDB, each set
// under a key of its own, so that tabs do not share them either. Storage may be full or forbidden,
// and the page must work regardless, so its failures are ignored.

const PREFIX = "certes.v1.";
/** How many sets of files are kept for each input. A tab that holds an older one loses it on reload. */
const KEPT_SETS = 8;

/** @typedef {import("./files.js").Upload} Upload */

/**
 * @param {string} name
 * @returns {Record<string, any>}
 */
export function keptRecord(name) {
  try {
    const key = PREFIX + name;
    return { ...JSON.parse(sessionStorage.getItem(key) ?? localStorage.getItem(key) ?? "{}") };
  } catch {
    return {};
  }
}

/**
 * @param {string} name
 * @param {object} record
 */
export function keepRecord(name, record) {
  try {
    const text = JSON.stringify(record);
    for (const storage of [sessionStorage, localStorage]) storage.setItem(PREFIX + name, text);
  } catch {
    // The input lives on until the page is closed.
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
 * @param {string} input whose files these are
 * @param {Upload[]} files
 * @returns {string} the key that finds them again
 */
export function keepFiles(input, files) {
  if (files.length === 0) return "";
  const key = `${input}.${Date.now()}`;
  withFiles("readwrite", (store) => {
    const sets = store.getAllKeys(IDBKeyRange.bound(`${input}.`, `${input}/`));
    sets.onsuccess = () => sets.result.slice(0, 1 - KEPT_SETS).forEach((old) => store.delete(old));
    return store.put(files, key);
  });
  return key;
}

/**
 * @param {string} key
 * @returns {Promise<Upload[]>}
 */
export async function keptFiles(key) {
  return (await withFiles("readonly", (store) => store.get(key))) ?? [];
}
