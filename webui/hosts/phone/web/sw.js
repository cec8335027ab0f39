// The service worker gives out the stored files, and passes requests for pages to the shell. It is the same for
// every release, and shell/releases.js decides which is in use.

const worker = /** @type {any} */ (self);
const HOME = new URL("./", location.href);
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

worker.addEventListener("install", () => worker.skipWaiting());

worker.addEventListener("message", (/** @type {any} */ event) => {
  inUse = undefined;
  event.waitUntil(worker.clients.claim().then(() => event.ports[0].postMessage(null)));
});

worker.addEventListener("fetch", (/** @type {any} */ event) => {
  const address = new URL(event.request.url);
  if (address.href.startsWith(HOME.href) && !address.searchParams.has("download"))
    event.respondWith(respond(event.request, address.pathname.slice(HOME.pathname.length), address.search));
});

/**
 * @param {Request} request
 * @param {string} path
 * @param {string} query
 */
async function respond(request, path, query) {
  if (path.startsWith("stored/")) return (await caches.match(request.url, FILES)) ?? Response.error();
  const name = path.replace(/(^|\/)$/, "$1index.html");
  if (name === "index.html") inUse = undefined;
  inUse ??= caches.match(new URL("release.json", HOME), FILES).then((record) => record?.json());
  const files = (await inUse)?.files ?? {};
  if (files[`${path}/index.html`]) return Response.redirect(`${HOME}${path}/`);
  const file = Object.hasOwn(files, name) && files[name];
  // A browser keeps compiled WebAssembly only with a response that it takes from a cache under its own address.
  if (file && name.endsWith(".wasm")) return Response.redirect(`${HOME}stored/${file.sha256}`);
  const stored = file && (await caches.match(new URL(`stored/${file.sha256}`, HOME), FILES));
  if (stored) {
    const type = TYPES[name.slice(name.lastIndexOf(".") + 1)] ?? "application/octet-stream";
    return new Response(stored.body, { headers: { "Content-Type": type } });
  }
  return path.startsWith("app/") && !file ? askTheShell(path.slice("app/".length) + query) : fetch(request);
}

/** @param {string} path */
async function askTheShell(path) {
  /** @type {any[]} */
  const windows = await worker.clients.matchAll({ type: "window" });
  const shells = windows.filter(({ url }) =>
    [HOME.pathname, `${HOME.pathname}index.html`].includes(new URL(url).pathname),
  );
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
  });
}
