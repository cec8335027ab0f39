/**
 * Keeps the screen on while this page shows. Browsers allow it only over HTTPS and on localhost.
 * @param {() => boolean} [isWanted]
 * @returns {() => void} Call it when the answer of `isWanted` may have changed.
 */
export function keepAwake(isWanted = () => true) {
  /** @type {Promise<WakeLockSentinel | null> | undefined} */
  let lock;
  function ask() {
    lock = Promise.resolve(lock).then((held) => {
      if (!isWanted() || document.hidden) return held?.release().then(() => null) ?? null;
      return held && !held.released
        ? held
        : (navigator.wakeLock?.request("screen").catch(() => null) ?? null);
    });
  }
  // The browser lets go of the lock whenever the page is hidden, and Safari may grant one only after a tap.
  document.addEventListener("visibilitychange", ask);
  addEventListener("click", ask);
  ask();
  return ask;
}
