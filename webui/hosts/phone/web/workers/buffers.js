// Chromium keeps its own hold on a detached buffer, but not on one that was sent to nobody.
// Other browsers may queue such a message for ever.
const nowhere = navigator.userAgent.includes("Chrome/") ? new MessageChannel() : null;
nowhere?.port2.close();

// Twice the growth in buffers at which Chromium collects.
const PRESSURE_BYTES = 128e6;
const TIDY_EVERY_MS = 10_000;

let collectedAt = 0;

/**
 * Gives a buffer's memory back at once. Left to itself, a worker gathers 100 MB of them between collections.
 * @param {ArrayBufferLike} buffer
 */
export function discard(buffer) {
  if (nowhere) nowhere.port1.postMessage(null, [buffer]);
  else structuredClone(null, { transfer: [buffer] });
}

/**
 * Has Chromium collect this thread's garbage now. The buffer that prompts it is never written, so it takes no memory.
 * Until a collection, it keeps a second copy of all WebAssembly that it has streamed.
 */
export function collect() {
  collectedAt = performance.now();
  try {
    if (nowhere) discard(new ArrayBuffer(PRESSURE_BYTES));
  } catch {
    // A browser collects before it refuses a buffer.
  }
}

/** For each picture, since memory is shortest while a camera runs. A page would gather 30 MB of old layouts. */
export function tidy() {
  if (performance.now() - collectedAt > TIDY_EVERY_MS) collect();
}
