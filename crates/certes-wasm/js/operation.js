// A function's arguments as a request, and the engine's answer as a report.

import { run, scan } from "./engine.js";
import { attachment, pixelsOf } from "./inputs.js";

const BINARY_FORMS = ["png", "pdf"];

/** A refusal. Observations that contradict each other are a report, and no error. */
export class CertesError extends Error {
  name = "CertesError";

  /** @param {{error: string, file?: string, field?: string, line?: number, column?: number}} refusal */
  constructor({ error, file, field, line, column }) {
    super(error);
    Object.assign(this, { file, field, line, column });
  }
}

/**
 * An operation as the build describes it.
 * @typedef {object} Operation
 * @property {string} route
 * @property {string[]} placed the fields that are arguments before the options; `input` is any of `inputs`
 * @property {string[]} inputs those of `text`, `file`, `pictures` and `files` that it has
 * @property {string[]} files the fields that take a file or several
 * @property {boolean} series whether it gives a list of reports
 */

/**
 * @param {import("./engine.js").Modules} modules
 * @param {Operation} operation
 * @returns {(...given: any[]) => Promise<any>}
 */
export function operation(modules, { route, placed, inputs, files: fileFields, series }) {
  return async (...given) => {
    const { timeLimit, onProgress, shouldStop, export: form, ...request } = given[placed.length] ?? {};
    for (const [at, name] of placed.entries()) {
      if (given[at] !== undefined) request[name === "input" ? fieldFor(given[at], inputs) : name] = given[at];
    }
    const limits = { timeLimit, onProgress, shouldStop };
    const pixels = route === "barcode/read" && !form && pixelsOf(request.file);
    if (pixels && modules.scan)
      return reportsOf(
        await scan(modules.scan, JSON.stringify({ ...request, file: null }), pixels, limits),
      )[0];

    /** @type {Promise<import("./engine.js").Attachment>[]} */
    const attaching = [];
    /** @type {(file: unknown) => object} */
    const attach = (file) => ({ attached: attaching.push(attachment(file)) - 1 });
    for (const field of fileFields) {
      const value = request[field];
      if (value) request[field] = Array.isArray(value) ? value.map(attach) : attach(value);
    }
    const options = { ...limits, files: await Promise.all(attaching), series, form };
    const result = await run(modules, route, JSON.stringify(request), options);
    const [parsed, { exported }] = [reportsOf(result), result];
    if (exported)
      parsed[0].exported = BINARY_FORMS.includes(form) ? exported : new TextDecoder().decode(exported);
    return series ? parsed : parsed[0];
  };
}

/**
 * @param {import("./engine.js").Result} result
 * @returns {any[]}
 */
function reportsOf({ reports, refusal }) {
  if (refusal) throw new CertesError(JSON.parse(refusal));
  return reports.map((report) => JSON.parse(report));
}

/**
 * @param {unknown} input
 * @param {string[]} inputs
 * @returns {string}
 */
function fieldFor(input, inputs) {
  if (Array.isArray(input)) return inputs.includes("files") ? "files" : "pictures";
  return typeof input === "string" && inputs.includes("text") ? "text" : "file";
}
