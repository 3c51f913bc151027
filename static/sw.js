// The service worker: holds one release whole, and answers from it.
// The build puts RELEASE and FILES ({path: integrity hash}) above this text.

const ROOT = new URL(registration.scope);
// Other sites, and other copies of this one, may share the origin and its caches.
const PREFIX = `tallybones:${ROOT.pathname}:`;
const CACHE = PREFIX + RELEASE;
// These folders are named after their contents, so any copy of a file in them is the right one.
const IMMUTABLE = /^(app|vendor)-/;

const ourCaches = async () => (await caches.keys()).filter((name) => name.startsWith(PREFIX));

async function fromAnyRelease(url) {
  for (const cacheName of await ourCaches()) {
    const response = await caches.match(url, { cacheName });
    if (response) return response;
  }
}

async function fetchFile(path, integrity) {
  const immutable = IMMUTABLE.test(path);
  const kept = immutable && (await fromAnyRelease(path));
  if (kept) return kept;
  const get = (cache) => fetch(path, { integrity, cache });
  return immutable ? get("force-cache").catch(() => get("reload")) : get("reload");
}

// Some hosts add to HTML, so the page is known by its release and not by a hash.
async function fetchPage() {
  const response = await fetch("./", { cache: "reload" });
  const page = await response.clone().text();
  if (!page.includes(`data-release="${RELEASE}"`)) throw new Error("The page is another release");
  return response;
}

// Any file can go missing later: other sites on this origin can reach the cache too.
async function fillCache() {
  const paths = ["./", ...Object.keys(FILES)];
  const kept = await Promise.all(paths.map((path) => caches.match(path, { cacheName: CACHE })));
  const missing = paths.filter((_, i) => !kept[i]);
  const responses = await Promise.all(
    missing.map((path) => (path === "./" ? fetchPage() : fetchFile(path, FILES[path]))),
  );
  const cache = await caches.open(CACHE);
  await Promise.all(missing.map((path, i) => cache.put(path, responses[i])));
}

async function storeRelease() {
  try {
    await fillCache();
  } catch (error) {
    await caches.delete(CACHE);
    throw error;
  }
}

// Another tab may still be running an older release, and a newer one may be on its way in.
async function dropOldReleases() {
  const tabs = await clients.matchAll({ type: "window" });
  if (tabs.length > 1 || registration.installing || registration.waiting) return;
  for (const name of await ourCaches()) if (name !== CACHE) await caches.delete(name);
}

async function greet(tab) {
  const whole = await fillCache().then(() => true, () => false);
  if (whole) await dropOldReleases();
  tab.postMessage(whole ? RELEASE : null);
}

async function lookUp(path) {
  const current = await caches.match(path, { cacheName: CACHE });
  return current ?? (IMMUTABLE.test(path) ? fromAnyRelease(path) : undefined);
}

// Where the browser can, it reads this release from the cache without waking the worker.
async function addShortcuts(event) {
  const source = { cacheName: CACHE };
  const rules = ["./", ...Object.keys(FILES)].map((path) => {
    const { pathname } = new URL(path, ROOT);
    return { condition: { urlPattern: new URLPattern({ pathname, search: "" }) }, source };
  });
  await event.addRoutes(rules);
}

addEventListener("install", (event) => {
  event.waitUntil(Promise.all([storeRelease(), addShortcuts(event).catch(() => {})]));
});

addEventListener("activate", (event) => event.waitUntil(clients.claim()));

addEventListener("message", (event) => {
  event.waitUntil(event.data === "take over" ? skipWaiting() : greet(event.source));
});

addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET" || !request.url.startsWith(ROOT.href)) return;
  const name = new URL(request.url).pathname.slice(ROOT.pathname.length);
  const path = name === "" || name === "index.html" ? "./" : name;
  if (path !== "./" && !Object.hasOwn(FILES, path) && !IMMUTABLE.test(path)) return;
  const kept = lookUp(path).catch(() => undefined);
  event.respondWith(kept.then((response) => response ?? fetch(request)));
});
