// The worker that runs Pipsight. Nothing leaves it, answer or event, before what it tells of is stored.

import { Bridge } from "./bridge.js";
import { answerCalls, tell } from "./calls.js";
import { BYTECODE, resumePython } from "./python.js";
import { Scratch } from "./scratch.js";
import { Displaced, Store } from "./store.js";

/** @import { Reply, Request } from "../shell/engine.js" */

const GATEWAY = "pipsight.webui.hosts.phone.gateway";
const IDLE_MS = 2000;

const store = new Store();
/** @type {Scratch[]} */
let scratches = [];
/** @type {any} */
let python;
/** @type {any} */
let gateway;
/** @type {Bridge} */
let bridge;
/** @type {Promise<unknown>} */
let saving = Promise.resolve();
/** Why each failed save failed. Work that began before the latest was taken back. */
const setbacks = /** @type {unknown[]} */ ([]);
/** @type {ReturnType<typeof setTimeout> | undefined} */
let idleTimer;

/** @param {{version: string, root: string}} release */
async function start({ version, root }) {
  scratches = [new Scratch(BYTECODE, version), new Scratch("cache", version)];
  [python] = await Promise.all([resumePython(GATEWAY, scratches[0], version), store.claim()]);
  python._api.on_fatal = (/** @type {unknown} */ error) => tell({ kind: "crashed", cause: String(error) });
  await scratches[1].restore(python.FS);
  store.restore(python.FS);
  bridge = new Bridge(() => python._module.HEAPU8, version, {
    changed: () => stored().catch(() => {}),
    emit,
  });
  gateway = python.pyimport(GATEWAY).Gateway(bridge, root);
}

/**
 * Resolves once all that Python has written so far is stored. If that fails, Python goes back to what is stored.
 * @param {number} [since] How many setbacks there had been when the caller's work began.
 */
async function stored(since = setbacks.length) {
  saving = saving.then(() => store.save(python.FS)).then((any) => any && tell({ kind: "stored" }), goBack);
  await saving;
  clearTimeout(idleTimer);
  idleTimer = setTimeout(() => scratches.map((scratch) => scratch.save(python.FS)), IDLE_MS);
  if (setbacks.length > since) throw setbacks[since];
}

/** @param {unknown} error */
function goBack(error) {
  setbacks.push(error);
  if (error instanceof Displaced) return tell({ kind: "displaced" });
  try {
    gateway.close();
    store.restore(python.FS);
    gateway.open();
    tell({ kind: "unsaved", cause: explain(error) });
  } catch (failure) {
    tell({ kind: "crashed", cause: String(failure) });
  }
}

/** @param {unknown} error */
function explain(error) {
  const full = error instanceof DOMException && error.name === "QuotaExceededError";
  const cause = full ? "This phone's storage is full" : `This phone could not store the game (${error})`;
  return `${cause}, so the last change was not made. Earlier moves are safe. Free some space and try again.`;
}

/**
 * @param {number} stream
 * @param {string} name
 * @param {string} json
 */
function emit(stream, name, json) {
  stored().then(
    () => tell({ kind: "event", stream, name, json }),
    () => {},
  );
}

/**
 * @param {Request} request
 * @returns {Promise<Reply>}
 */
async function answer({ method, path, type, body, stream }) {
  const frame = body instanceof ImageBitmap ? bridge.pictures.keep(body) : 0;
  const content = body instanceof ImageBitmap ? `frame ${frame}` : (body ?? "");
  const bytes =
    typeof content === "string"
      ? new TextEncoder().encode(content)
      : new Uint8Array(await content.arrayBuffer());
  const since = setbacks.length;
  const answering = gateway.answer(method, path, type ?? "", bytes, stream ?? 0);
  try {
    const reply = await answering;
    const [status, headers, replied] = reply.toJs();
    reply.destroy();
    return await stored(since).then(
      () => ({ status, headers, body: replied }),
      (error) => ({ status: 507, failure: explain(error) }),
    );
  } finally {
    bridge.pictures.close(frame);
  }
}

answerCalls({ start, answer, hangUp: (stream) => gateway.hang_up(stream) });
