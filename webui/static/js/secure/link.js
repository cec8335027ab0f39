import { randomId } from "../lib/api.js";

/**
 * A QR code has the key after the #, which no browser sends. This puts it where the server reads it.
 * @param {string} path With its query and its hash.
 */
export function withKeyInQuery(path) {
  const url = new URL(path, location.origin);
  const key = new URLSearchParams(url.hash.slice(1)).get("key");
  if (key !== null) {
    url.searchParams.set("key", key);
    url.hash = "";
  }
  return url.pathname + url.search + url.hash;
}

/** Shows that a link was made by Pipsight's page and not by another website: HTTP and HTTPS share cookies. */
export function proof() {
  const value = document.cookie.match(/\bpipsight-proof=(\w+)/)?.[1] ?? randomId();
  // biome-ignore lint/suspicious/noDocumentCookie: a plain page has no cookieStore.
  document.cookie = `pipsight-proof=${value}; path=/; samesite=lax`;
  return value;
}
