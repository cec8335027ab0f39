// Chromium keeps its own hold on a detached buffer, but not on one that was sent to nobody.
// Other browsers may queue such a message for ever.
const nowhere = navigator.userAgent.includes("Chrome/") ? new MessageChannel() : null;
nowhere?.port2.close();

/**
 * Gives a buffer's memory back at once. Left to itself, a worker gathers 100 MB of them between collections.
 * @param {ArrayBufferLike} buffer
 */
export function discard(buffer) {
  if (nowhere) nowhere.port1.postMessage(null, [buffer]);
  else structuredClone(null, { transfer: [buffer] });
}
