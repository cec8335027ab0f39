/**
 * Frees a buffer now. A browser lets tens of megabytes of them pile up in each worker before it collects any.
 * @param {ArrayBufferLike} buffer
 */
export function free(buffer) {
  if ("transfer" in buffer) /** @type {any} */ (buffer).transfer(0);
  else structuredClone(buffer, { transfer: [/** @type {ArrayBuffer} */ (buffer)] });
}
