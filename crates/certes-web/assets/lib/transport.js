// How requests reach the engine: by the routes of `certes serve`. The static workbench has another
// module in this one's place, and is otherwise the same page.

export const NO_ENGINE = "The server does not answer. Is certes serve still running?";

/**
 * @param {string} route
 * @param {string} body
 * @param {number} [seconds]
 * @returns {Omit<import("./engine.js").Call, "answers"> & {lines: Promise<string[]>}}
 */
export function send(route, body, seconds) {
  const [job, abort] = [crypto.randomUUID(), new AbortController()];
  const query = new URLSearchParams({ job, ...(seconds && { time_limit: String(seconds) }) });
  const headers = { "content-type": "application/json" };
  return {
    lines: fetch(`/api/v1/${route}?${query}`, { method: "POST", headers, body, signal: abort.signal })
      .then((response) => response.text())
      .then((text) => text.trimEnd().split("\n")),
    async progress() {
      const news = await fetch(`/api/v1/jobs/${job}`).catch(() => null);
      return news?.ok ? (await news.json()).progress : null;
    },
    stop: () => void fetch(`/api/v1/jobs/${job}`, { method: "DELETE" }).catch(() => null),
    abandon: () => abort.abort(),
  };
}
