// The worker that runs the networks, so that a move never waits behind one.

import { collect, discard } from "./buffers.js";
import { answerCalls } from "./calls.js";

/** @typedef {{type: string, dims: number[], data: Uint8Array | Float32Array}} Tensor */

const RUNTIME = new URL("../runtime/", import.meta.url).href;
// Pictures come in every shape, and a plan kept for each would grow without end.
const OPTIONS = { executionProviders: ["wasm"], enableMemPattern: false, logSeverityLevel: 4 };

const loading = import(`${RUNTIME}ort.wasm.bundle.min.mjs`).then((ort) => {
  ort.env.wasm.numThreads = 1;
  return ort;
});

/** @type {Map<string, any>} */
const sessions = new Map();
/** @type {Promise<unknown>} */
let queue = Promise.resolve();

/** @param {string} model */
async function sessionOf(model) {
  if (!sessions.has(model)) {
    const response = await fetch(new URL(`../models/${model}`, import.meta.url));
    const file = await response.arrayBuffer();
    sessions.set(model, await (await loading).InferenceSession.create(file, OPTIONS));
    discard(file);
    collect();
  }
  return sessions.get(model);
}

/**
 * @param {string} model
 * @param {Record<string, Tensor>} inputs
 * @returns {Promise<Tensor>}
 */
async function run(model, inputs) {
  const [ort, session] = [await loading, await sessionOf(model)];
  const feeds = Object.entries(inputs).map(([name, { type, data, dims }]) => [
    name,
    new ort.Tensor(type, data, dims),
  ]);
  const { type, dims, data } = (await session.run(Object.fromEntries(feeds)))[session.outputNames[0]];
  for (const input of Object.values(inputs)) discard(input.data.buffer);
  return { type, dims, data };
}

/**
 * ONNX Runtime Web takes one call at a time.
 * @param {() => Promise<unknown>} work
 */
const inTurn = (work) => (queue = queue.then(work, work));

answerCalls(
  {
    load: (model) => inTurn(async () => void (await sessionOf(model))),
    run: ({ model, inputs }) => inTurn(() => run(model, inputs)),
  },
  (result) => (result?.data ? [result.data.buffer] : []),
);
