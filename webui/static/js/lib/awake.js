/** Keeps the screen on while this page shows. Browsers allow it only over HTTPS and on localhost. */
export function keepAwake() {
  const ask = () => document.hidden || navigator.wakeLock?.request("screen").catch(() => {});
  // The browser lets go of the lock whenever the page is hidden.
  document.addEventListener("visibilitychange", ask);
  ask();
}
