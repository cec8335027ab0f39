// Starts the shell, or says why this browser cannot run it. Old browsers must be able to parse this script.

(() => {
  // The service worker sends the frame here when it has lost touch with the shell around it.
  const outer = window.frameElement && Reflect.get(parent, "pipsightShell");
  if (outer) return outer.restart();

  // A module that uses a SIMD instruction, and one that throws.
  const SIMD = "AGFzbQEAAAABBQFgAAF7AwIBAAoKAQgAQQD9D/1iCw==";
  const EXCEPTIONS = "AGFzbQEAAAABBAFgAAADAgEACggBBgAGQBkLCw==";

  /**
   * @param {string} english
   * @returns {string}
   */
  function tr(english) {
    const catalogue = Reflect.get(window, "pipsightLanguage");
    const forms = catalogue ? catalogue.messages[english] : null;
    return forms ? forms[0] : english;
  }

  /** @param {string} base64 */
  function runs(base64) {
    const bytes = atob(base64).split("");
    return WebAssembly.validate(Uint8Array.from(bytes, (letter) => letter.charCodeAt(0)));
  }

  function obstacle() {
    if (location.protocol === "file:" || !window.isSecureContext)
      return tr("Pipsight must be opened from an address that begins with https://, or from localhost.");
    if (!window.WebAssembly)
      return tr("This browser has WebAssembly turned off, as an iPhone does in Lockdown Mode.");
    if (!runs(SIMD) || !runs(EXCEPTIONS))
      return tr(
        "This browser's WebAssembly is too old. Update it: Pipsight needs a recent Safari, Chrome or Firefox.",
      );
    if (!navigator.serviceWorker || !window.caches || !window.indexedDB)
      return tr(
        "This window cannot store an app. Open this address in Safari or Chrome itself, and not in a private window.",
      );
    if (!navigator.locks || !window.OffscreenCanvas || !window.DecompressionStream)
      return tr("This browser is too old. Update it: Pipsight needs a recent Safari, Chrome or Firefox.");
    return null;
  }

  /** @param {string} why */
  function refuse(why) {
    const title = document.getElementById("cover-title");
    const text = document.getElementById("cover-text");
    if (title) title.textContent = tr("Pipsight cannot run here");
    if (text) text.textContent = why;
  }

  let why;
  try {
    why = obstacle();
  } catch (error) {
    const words = tr(
      "This browser does not let this site store anything. Allow its cookies and site data. ({cause})",
    );
    why = words.replace("{cause}", () => String(error));
  }
  if (why) refuse(why);

  const shell = why
    ? Promise.reject(new Error(why))
    : import("./main.js").catch((error) => {
        refuse(tr("A part of the app is missing or damaged. Trying again…"));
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
