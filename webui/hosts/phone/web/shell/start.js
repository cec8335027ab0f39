// Starts the shell, or says why this browser cannot run it. Old browsers must be able to parse this script.

(() => {
  // The service worker sends the frame here when it has lost touch with the shell around it.
  const outer = window.frameElement && Reflect.get(parent, "pipsightShell");
  if (outer) return outer.restart();

  // A module that uses a SIMD instruction, and one that throws.
  const SIMD = "AGFzbQEAAAABBQFgAAF7AwIBAAoKAQgAQQD9D/1iCw==";
  const EXCEPTIONS = "AGFzbQEAAAABBAFgAAADAgEACggBBgAGQBkLCw==";

  /** @param {string} base64 */
  function runs(base64) {
    const bytes = atob(base64).split("");
    return WebAssembly.validate(Uint8Array.from(bytes, (letter) => letter.charCodeAt(0)));
  }

  function obstacle() {
    const tooOld = " Update it: Pipsight needs a recent Safari, Chrome or Firefox.";
    if (location.protocol === "file:" || !window.isSecureContext)
      return "Pipsight must be opened from an address that begins with https://, or from localhost.";
    if (!window.WebAssembly)
      return "This browser has WebAssembly turned off, as an iPhone does in Lockdown Mode.";
    if (!runs(SIMD) || !runs(EXCEPTIONS)) return `This browser's WebAssembly is too old.${tooOld}`;
    if (!navigator.serviceWorker || !window.caches || !window.indexedDB)
      return "This window cannot store an app. Open this address in Safari or Chrome itself, and not in a private window.";
    if (!navigator.locks || !window.OffscreenCanvas || !window.DecompressionStream)
      return `This browser is too old.${tooOld}`;
    return null;
  }

  /** @param {string} why */
  function refuse(why) {
    const title = document.getElementById("cover-title");
    const text = document.getElementById("cover-text");
    if (title) title.textContent = "Pipsight cannot run here";
    if (text) text.textContent = why;
  }

  let why;
  try {
    why = obstacle();
  } catch (error) {
    why = `This browser does not let this site store anything. Allow its cookies and site data. (${error})`;
  }
  if (why) refuse(why);

  const shell = why
    ? Promise.reject(new Error(why))
    : import("./main.js").catch((error) => {
        refuse("A part of the app is missing or damaged. Trying again…");
        // In an installed app, the service worker may know of a release that starts.
        const { port1, port2 } = new MessageChannel();
        port1.onmessage = ({ data: replaced }) => replaced && location.reload();
        navigator.serviceWorker.controller?.postMessage("failed", [port2]);
        setTimeout(() => location.reload(), 10_000);
        throw error;
      });
  const offlineReady = shell.then((loaded) => loaded.offlineReady);
  offlineReady.catch(() => {});
  /**
   * @param {string} method
   * @param {string} path
   * @param {unknown} [body]
   */
  const request = (method, path, body) => shell.then((loaded) => loaded.request(method, path, body));
  Reflect.set(window, "pipsight", { offlineReady, request });
})();
