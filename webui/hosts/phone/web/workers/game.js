// The worker that runs Pipsight. Nothing leaves it, answer or event, before what it tells of is stored.

import { Bridge } from "./bridge.js";
import { answerCalls, tell } from "./calls.js";
import { BYTECODE, resumePython } from "./python.js";
import { Scratch } from "./scratch.js";
import { Displaced, isCut, Store } from "./store.js";

/** @import { Reply, Request, Response, Trouble } from "../shell/engine.js" */

const GATEWAY = "pipsight.webui.hosts.phone.gateway";
const IDLE_MS = 2000;
const PAGES_ON_TRIAL = ["", "history"];

const store = new Store({ closed: changed, cleared: () => tell({ kind: "cleared" }) });
/** Until the first request, a migration stays in memory. */
let inUse = false;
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

/** @param {{version: string, onTrial: boolean, root: string}} release */
async function start({ version, onTrial, root }) {
  scratches = [new Scratch(BYTECODE, version), new Scratch("cache", version)];
  [python] = await Promise.all([resumePython(GATEWAY, scratches[0], version), store.claim()]);
  python._api.on_fatal = (/** @type {unknown} */ error) => tell({ kind: "crashed", cause: String(error) });
  await scratches[1].restore(python.FS);
  store.restore(python.FS);
  bridge = new Bridge(() => python._module.HEAPU8, version, { changed, emit });
  gateway = python.pyimport(GATEWAY).Gateway(bridge, root);
  if (!onTrial) return;
  await bridge.tryWorkers();
  for (const path of PAGES_ON_TRIAL) {
    const { status } = await askPython({ method: "GET", path });
    if (status >= 500) throw new Error(`The page "${path}" answered ${status}.`);
  }
}

function changed() {
  if (inUse) stored().catch(() => {});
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
  try {
    gateway.close();
    store.restore(python.FS);
    gateway.open();
    tell(troubleOf(error));
  } catch (failure) {
    tell({ kind: "crashed", cause: String(failure) });
  }
}

/**
 * @param {unknown} error Why a save failed.
 * @returns {Trouble}
 */
function troubleOf(error) {
  const cause = String(error);
  if (error instanceof Displaced) return { kind: "displaced", cause };
  if (error instanceof DOMException && error.name === "QuotaExceededError") return { kind: "full", cause };
  return { kind: isCut(error) ? "cut" : "unsaved", cause };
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
async function answer(request) {
  inUse = true;
  const since = setbacks.length;
  try {
    const response = await askPython(request);
    await stored(since);
    return response;
  } catch (error) {
    if (setbacks.length === since) throw error;
    // Python is back at what is stored, and that can always be read and backed up.
    if (request.method === "GET") return askPython(request);
    const failure = troubleOf(setbacks[since]);
    // A page keeps its move after a 503, and sends it again.
    return { status: ["full", "unsaved"].includes(failure.kind) ? 507 : 503, failure };
  }
}

/**
 * @param {Request} request
 * @returns {Promise<Response>}
 */
async function askPython({ method, path, type, body, stream, language }) {
  const frame = body instanceof ImageBitmap ? bridge.pictures.keep(body) : 0;
  const content = body instanceof ImageBitmap ? `frame ${frame}` : (body ?? "");
  const bytes =
    typeof content === "string"
      ? new TextEncoder().encode(content)
      : new Uint8Array(await content.arrayBuffer());
  try {
    const reply = await gateway.answer(method, path, type ?? "", bytes, stream ?? 0, language ?? "");
    const [status, headers, replied] = reply.toJs();
    reply.destroy();
    return { status, headers, body: replied };
  } finally {
    bridge.pictures.close(frame);
  }
}

answerCalls({ start, answer, hangUp: (stream) => gateway.hang_up(stream) });
