// The one place where the page talks to the engine. Addresses elsewhere in the page are relative and name
// only its own files, so that it can be served from any folder.

import { NO_ENGINE, send } from "./transport.js";

export { NO_ENGINE };

/** @typedef {{stage: string, done: number, total: number}} Progress */

/**
 * A request under way.
 * @typedef {object} Call
 * @property {Promise<any[]>} answers the reports, or one refusal, whose `outcome` is `invalid`; it never rejects
 * @property {() => Promise<Progress | null>} progress the latest news
 * @property {() => void} stop asks for what is proved so far, which arrives as the answer
 * @property {() => void} abandon ends the work; the answer is then of no use
 */

/**
 * @param {string} route such as `mines/solve`
 * @param {string} body the request, as JSON
 * @param {number} [seconds] when a search must stop
 * @returns {Call}
 */
export function call(route, body, seconds) {
  const { lines, ...controls } = send(route, body, seconds);
  const answers = lines
    .then((lines) => lines.map((line) => JSON.parse(line)))
    .catch(() => [{ outcome: "invalid", error: NO_ENGINE }]);
  return { answers, ...controls };
}

/**
 * @param {string} route
 * @returns {Promise<{request: any, $defs: any}>} the schema of its request, and of the parts of its report
 */
export async function describe(route) {
  const [{ operations, error }] = await call(
    "page/operations",
    JSON.stringify({ subject: route.split("/")[0] }),
  ).answers;
  if (!operations) throw new Error(error);
  return operations.find((/** @type {{name: string}} */ operation) => operation.name === route);
}
