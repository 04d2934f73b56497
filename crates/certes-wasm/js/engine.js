// One WebAssembly module of Certes, loaded when it is first needed. `src/` is the other side.

/**
 * A module as the build lists it: its bindings, and the address of its binary.
 * @typedef {{bindings: () => Promise<any>, binary: URL}} Module
 */

/** @typedef {{main: Module, larger?: Module, scan?: Module}} Modules a subject's; `larger` has what `main` lacks */
/** @typedef {{name: string, bytes: Uint8Array}} Attachment */
/** @typedef {{stage: string, done: number, total: number}} Progress */

/**
 * @typedef {object} Run
 * @property {Attachment[]} [files] what `{"attached": N}` stands for in the request
 * @property {number} [timeLimit] in seconds
 * @property {boolean} [series] whether the input may hold several problems
 * @property {string} [form] the export that is wanted
 * @property {(progress: Progress) => unknown} [onProgress]
 * @property {() => boolean} [shouldStop]
 */

/**
 * @typedef {object} Result
 * @property {string[]} reports as JSON
 * @property {string} [refusal] as JSON, if the request ended in one
 * @property {Uint8Array} [exported]
 */

/** @type {Map<Module, Promise<any>>} */
const loaded = new Map();

/**
 * @param {Module} module
 * @returns {Promise<any>} its bindings, ready to call
 */
function load(module) {
  const start = async () => {
    const [bindings, binary] = await Promise.all([module.bindings(), fetchBinary(module.binary)]);
    await bindings.default({ module_or_path: binary });
    return bindings;
  };
  const loading = loaded.get(module) ?? start();
  loaded.set(module, loading);
  loading.catch(() => loaded.delete(module));
  return loading;
}

/**
 * @param {URL} address
 * @returns {Promise<Response | Uint8Array>}
 */
function fetchBinary(address) {
  if (address.protocol !== "file:") return fetch(address);
  // Not an import, which a bundler for browsers would try to follow.
  const node = /** @type {any} */ (globalThis).process;
  return node.getBuiltinModule("node:fs/promises").readFile(address);
}

/**
 * @param {Module} module
 * @param {Run} options
 * @param {(bindings: any, host: object) => string | undefined} call gives the refusal, if there is one
 * @returns {Promise<Result>}
 */
async function hosted(module, { files = [], onProgress, shouldStop }, call) {
  const bindings = await load(module);
  /** @type {Result} */
  const result = { reports: [] };
  /** @type {unknown[]} what the caller's functions threw, which must not unwind through the engine */
  const thrown = [];
  /** @type {(work: () => unknown) => unknown} */
  const guarded = (work) => {
    try {
      return work();
    } catch (error) {
      return thrown.push(error);
    }
  };
  result.refusal = call(bindings, {
    content: (/** @type {number} */ at) => files[at].bytes,
    /** @type {(stage: string, done: number, total: number) => unknown} */
    progress: (stage, done, total) => guarded(() => onProgress?.({ stage, done, total })),
    shouldStop: () => thrown.length > 0 || Boolean(guarded(() => shouldStop?.())),
    report: (/** @type {string} */ json) => result.reports.push(json),
    exported: (/** @type {Uint8Array} */ bytes) => (result.exported = bytes),
  });
  if (thrown.length > 0) throw thrown[0];
  return result;
}

/**
 * Runs a request on this thread.
 * @param {Modules} modules
 * @param {string} route
 * @param {string} request as JSON
 * @param {Run} options
 * @returns {Promise<Result>}
 */
export async function run({ main, larger }, route, request, options) {
  const { files = [], timeLimit, series = false, form } = options;
  const names = files.map((file) => file.name);
  const result = await hosted(main, options, (bindings, host) =>
    bindings.call(route, request, names, timeLimit, series, form, host),
  );
  const isLacking = result.refusal?.includes("this build of Certes does not");
  return larger && isLacking ? run({ main: larger }, route, request, options) : result;
}

/**
 * Runs `barcode/read` on pixels.
 * @param {Module} module
 * @param {string} request
 * @param {import("./inputs.js").Pixels} pixels
 * @param {Run} options
 * @returns {Promise<Result>}
 */
export function scan(module, request, { data, width, height }, options) {
  return hosted(module, options, (bindings, host) =>
    bindings.scan(request, data, width, height, options.timeLimit, host),
  );
}
