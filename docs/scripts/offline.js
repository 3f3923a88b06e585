// The service worker, which keeps a whole copy of the site. `kata site` puts it at the site's top.
//
// Every script, style and rule has an address that changes with its content, and a page names the
// ones that it was built with. So a page may come from the network or the copy, and nothing mixes.

/** @type {{ version: string, fixed: string[], changing: string[] }} `kata site` fills this in. */
const SITE = { version: "", fixed: [], changing: [] };

const scope = /** @type {any} */ (self);
const ROOT = scope.registration.scope;
const PREFIX = `blackjack-katas:${ROOT}:`;
const FIXED = new Set(SITE.fixed.map((path) => ROOT + path));
const PATIENCE_MS = 2500;
const LOOK_MS = 40;
const MOST_LOOKS = 200;

scope.addEventListener("install", (/** @type {any} */ event) => event.waitUntil(copyTheSite()));
scope.addEventListener("activate", (/** @type {any} */ event) => event.waitUntil(takeOver()));
scope.addEventListener("message", () => scope.clients.claim());
scope.addEventListener("fetch", (/** @type {any} */ event) => {
  const { url, method } = event.request;
  if (method !== "GET" || !url.startsWith(ROOT)) return;
  event.respondWith(url.startsWith(`${ROOT}typed/`) ? typedLine(url) : respond(event.request));
});

// If this fails, the earlier copy stays in use, and the next try goes on from where this one got.
async function copyTheSite() {
  const copy = await caches.open(PREFIX + SITE.version);
  const fixed = [...FIXED].map(async (address) => {
    const kept = await caches.match(address);
    await (kept
      ? copy.put(address, kept)
      : copy.add(new Request(address, { cache: "force-cache" })));
  });
  await Promise.all(fixed);
  await copy.addAll(SITE.changing.map((path) => new Request(ROOT + path, { cache: "no-cache" })));
  await scope.skipWaiting();
}

// A page that is open may still need the copy before this one.
async function takeOver() {
  const names = (await caches.keys()).filter((name) => name.startsWith(PREFIX));
  const older = names.filter((name) => name !== PREFIX + SITE.version);
  await Promise.all(older.slice(0, -1).map((name) => caches.delete(name)));
  await scope.clients.claim();
}

/** @param {Request} request */
async function respond(request) {
  const address = request.url.replace(/(index\.html)?([?#].*)?$/, "");
  const latest = await caches.match(address, { cacheName: PREFIX + SITE.version });
  if (!latest) return (isOfAnotherCopy(address) && (await caches.match(address))) || fetch(request);
  // A new response has the address that was asked for, with its query and with no redirection.
  const kept = new Response(latest.body, latest);
  if (FIXED.has(address)) return kept;
  const fetched = fetch(request, { cache: "no-cache" }).then(
    (response) => (response.status < 500 ? response : kept),
    () => kept,
  );
  return Promise.race([fetched, pause(PATIENCE_MS).then(() => kept)]);
}

/** @param {string} address */
function isOfAnotherCopy(address) {
  return /^(runtime\/|scripts-|styles-)/.test(address.slice(ROOT.length));
}

/**
 * A program that waits for `input()` asks for this address until its page has put a line there.
 * @param {string} address
 */
async function typedLine(address) {
  const lines = await caches.open("typed");
  for (let looks = 0; looks < MOST_LOOKS; looks++) {
    const line = await lines.match(address);
    if (line) return lines.delete(address).then(() => line);
    await pause(LOOK_MS);
  }
  return new Response(null, { status: 204 });
}

/** @param {number} milliseconds */
function pause(milliseconds) {
  return new Promise((later) => setTimeout(later, milliseconds));
}
