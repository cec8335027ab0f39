// What differs between a page that comes from a server and the same page in the phone app.

/** Whether other phones and a TV can join. Templates mark what needs that with the class "needs-server". */
export const hasServer = document.documentElement.dataset.host !== "phone";

/** Where other people find this Pipsight. */
export const ownAddress = () => new URL(hasServer ? "./" : "../", document.baseURI).href;

/**
 * @typedef {{status: number, type: string, text: string}} Answer
 * @typedef {object} Shell The phone app's top window, which runs Pipsight and shows this page in a frame.
 * @property {(method: string, path: string, body?: unknown) => Promise<Answer>} send
 * @property {(path: string) => EventTarget & {close(): void}} listen Behaves as an EventSource does.
 * @property {(address: string, how: {replace: boolean}) => void} goTo
 */

/** @type {Shell | null} */
export const shell = hasServer ? null : (Reflect.get(window.parent, "pipsightShell") ?? null);

/**
 * Opens another page, as a link does. In the phone app the shell keeps the history.
 * @param {string} path
 */
export function goTo(path, { replace = false } = {}) {
  // In WebKit the shell's answers still reach a page that has been left.
  if (!document.defaultView) return;
  const address = new URL(path, document.baseURI).href;
  if (shell) shell.goTo(address, { replace });
  else location[replace ? "replace" : "assign"](address);
}

/**
 * Opens another page in place of this one.
 * @param {string} path
 */
export const replacePage = (path) => goTo(path, { replace: true });
