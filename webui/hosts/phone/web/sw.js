// The service worker gives out the stored files, and passes requests for pages to the shell. It is the same for
// every release. shell/releases.js brings a new one in, and since that one's shell may not run at all, this gives it up.

const worker = /** @type {any} */ (self);
const HOME = new URL("./", location.href);
const RECORD = new URL("release.json", HOME);
const MOST_STARTS = 3;
const SILENCE_MS = 10_000;
// After 70 s WebKit would ask the host for the page.
const PAGE_MS = 60_000;
const FILES = { cacheName: `pipsight files ${HOME.pathname}` };
/** @type {Record<string, string>} */
const TYPES = {
  css: "text/css",
  html: "text/html",
  jpg: "image/jpeg",
  js: "text/javascript",
  mjs: "text/javascript",
  png: "image/png",
  svg: "image/svg+xml",
  txt: "text/plain; charset=utf-8",
  webmanifest: "application/manifest+json",
  webp: "image/webp",
};

/** @type {Promise<any> | undefined} */
let inUse;
/** The shells that have said how they fare. */
const heard = new Set();

worker.addEventListener("install", () => worker.skipWaiting());

worker.addEventListener("message", (/** @type {any} */ event) => {
  inUse = undefined;
  heard.add(event.source.id);
  const work = event.data === "failed" ? recorded().then(giveUp).catch(console.warn) : worker.clients.claim();
  event.waitUntil(work.then((/** @type {unknown} */ result) => event.ports[0].postMessage(result)));
});

worker.addEventListener("fetch", (/** @type {any} */ event) => {
  const address = new URL(event.request.url);
  if (!address.href.startsWith(HOME.href) || address.searchParams.has("download")) return;
  const ready = event.request.mode === "navigate" && isShell(address) ? supervise(event) : Promise.resolve();
  const path = address.pathname.slice(HOME.pathname.length);
  event.respondWith(ready.catch(console.warn).then(() => respond(event.request, path, address.search)));
});

/** @param {URL} address */
const isShell = ({ pathname }) => [HOME.pathname, `${HOME.pathname}index.html`].includes(pathname);

/** @param {number} ms */
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

const recorded = () => (inUse ??= caches.match(RECORD, FILES).then((response) => response?.json()));

/** @param {object | null} release */
async function record(release) {
  const cache = await caches.open(FILES.cacheName);
  await (release ? cache.put(RECORD, new Response(JSON.stringify(release))) : cache.delete(RECORD));
  inUse = undefined;
}

/**
 * A release that has never started is given up if its shell stays silent, or if it hangs or crashes again and again.
 * @param {any} event The navigation to the shell.
 */
async function supervise(event) {
  inUse = undefined;
  const release = await recorded();
  if (!release || release.proven) return;
  const { version, earlier, starts = 0 } = release;
  if (earlier && starts >= MOST_STARTS) return void (await giveUp(release));
  if (earlier) await record({ ...release, starts: starts + 1 });
  const watch = async () => {
    await pause(SILENCE_MS);
    const shell = await worker.clients.get(event.resultingClientId);
    inUse = undefined;
    const now = await recorded();
    if (!shell || heard.has(shell.id) || now?.version !== version) return;
    await giveUp(now);
    // An address that differs only after the # would not be loaded again.
    await shell.navigate(`${HOME}?${Date.now()}`);
  };
  event.waitUntil(watch());
}

/**
 * Goes back to the last release that started. If there is none and the host has another, the next visit is a first one.
 * @param {import("./shell/releases.js").Installed} [release]
 * @returns {Promise<boolean>} Whether the next visit gets another release.
 */
async function giveUp(release) {
  if (!release || release.proven) return false;
  const { version, earlier } = release;
  if (!earlier) {
    const asking = fetch(`${RECORD}?download=${Date.now()}`, { cache: "no-store" });
    const published = await asking.then((response) => response.json()).catch(() => release);
    if (published.version === version) return false;
  }
  await record(earlier ? { ...earlier, refused: { version, at: Date.now() } } : null);
  return true;
}

/**
 * @param {Request} request
 * @param {string} path
 * @param {string} query
 */
async function respond(request, path, query) {
  if (path.startsWith("stored/")) return (await caches.match(request.url, FILES)) ?? Response.error();
  const name = path.replace(/(^|\/)$/, "$1index.html");
  const files = (await recorded())?.files ?? {};
  if (files[`${path}/index.html`]) return Response.redirect(`${HOME}${path}/`);
  const file = Object.hasOwn(files, name) && files[name];
  // A browser keeps compiled WebAssembly only with a response that it takes from a cache under its own address.
  if (file && name.endsWith(".wasm")) return Response.redirect(`${HOME}stored/${file.sha256}`);
  const stored = file && (await caches.match(new URL(`stored/${file.sha256}`, HOME), FILES));
  if (stored) {
    const type = TYPES[name.slice(name.lastIndexOf(".") + 1)];
    // A body that is passed on leaves a copy in this worker's memory. The large files need no type.
    return type ? new Response(stored.body, { headers: { "Content-Type": type } }) : stored;
  }
  const isPage = path.startsWith("app/") && !path.startsWith("app/static/");
  return isPage ? askTheShell(path.slice("app/".length) + query) : fetch(request);
}

/** @param {string} path */
async function askTheShell(path) {
  /** @type {any[]} */
  const windows = await worker.clients.matchAll({ type: "window", includeUncontrolled: true });
  const shells = windows.filter(({ url }) => isShell(new URL(url)));
  try {
    const { status, headers, body } = await Promise.any(shells.map((shell) => ask(shell, path)));
    const next = new Headers(headers).get("Location");
    if (next) return Response.redirect(new URL(next, `${HOME}app/${path}`), status);
    return new Response(body.length ? body : null, { status, headers });
  } catch {
    return Response.redirect(`${HOME}#${path}`);
  }
}

/**
 * A shell that does not hold the games answers with null.
 * @param {any} shell
 * @param {string} path
 * @returns {Promise<{status: number, headers: [string, string][], body: Uint8Array<ArrayBuffer>}>}
 */
function ask(shell, path) {
  return new Promise((resolve, reject) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = ({ data }) => (data ? resolve(data) : reject());
    shell.postMessage(path, [port2]);
    setTimeout(reject, PAGE_MS);
  });
}
