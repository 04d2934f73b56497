// The service worker of the static workbench. It keeps one whole build, so that files of two never mix.

const scope = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

// The build fills these in.
const VERSION = "";
const FILES = [""];

/** Other sites on this host have caches too. */
const PREFIX = `certes ${scope.registration.scope} `;

scope.addEventListener("install", (event) => {
  const fresh = FILES.map((file) => new Request(file, { cache: "no-cache" }));
  event.waitUntil(caches.open(PREFIX + VERSION).then((cache) => cache.addAll(fresh)));
});

scope.addEventListener("activate", (event) => {
  const dropOlder = async () => {
    const older = (await caches.keys()).filter((key) => key.startsWith(PREFIX) && key !== PREFIX + VERSION);
    await Promise.all(older.map((key) => caches.delete(key)));
    await scope.clients.claim();
  };
  event.waitUntil(dropOlder());
});

scope.addEventListener("fetch", (event) => {
  const kept = caches.match(event.request, { cacheName: PREFIX + VERSION, ignoreSearch: true });
  event.respondWith(kept.then((response) => response ?? fetch(event.request)));
});
