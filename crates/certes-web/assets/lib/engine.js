// The one place where the page talks to the engine. Addresses elsewhere in the page are relative and name
// only its own files, so that it can be served from any folder.

export const NO_SERVER = "The server does not answer. Is certes serve still running?";

/** @typedef {{stage: string, done: number, total: number}} Progress */

/**
 * A request under way.
 * @typedef {object} Call
 * @property {Promise<any>} answer the report, or a refusal, whose `outcome` is `invalid`; it never rejects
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
  const [job, abort] = [crypto.randomUUID(), new AbortController()];
  const query = new URLSearchParams({ job, ...(seconds && { time_limit: String(seconds) }) });
  return {
    answer: fetch(`/api/v1/${route}?${query}`, {
      method: "POST",
      headers: { "content-type": "application/json" },
      body,
      signal: abort.signal,
    })
      .then((response) => response.json())
      .catch(() => ({ outcome: "invalid", error: NO_SERVER })),
    async progress() {
      const news = await fetch(`/api/v1/jobs/${job}`).catch(() => null);
      return news?.ok ? (await news.json()).progress : null;
    },
    stop: () => void fetch(`/api/v1/jobs/${job}`, { method: "DELETE" }).catch(() => null),
    abandon: () => abort.abort(),
  };
}

/** @returns {Promise<any>} the OpenAPI document */
export async function describe() {
  const response = await fetch("/api/v1/openapi.json");
  if (!response.ok) throw new Error(response.statusText);
  return response.json();
}
