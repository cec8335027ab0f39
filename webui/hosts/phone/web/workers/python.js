// Starts Pyodide with the app's Python files in place.

import { discard } from "./buffers.js";
import { fetchPack, unpack } from "./packs.js";
import { keep, recall } from "./scratch.js";
import { borrowZlib } from "./zlib.js";

/** @import { Scratch } from "./scratch.js" */

const RUNTIME = new URL("../runtime/", import.meta.url).href;
// The standard library comes unzipped, because Python keeps no bytecode for what it imports from a zip.
const EMPTY_ZIP = "data:application/zip;base64,UEsFBgAAAAAAAAAAAAAAAAAAAAAAAA==";

const PACKS = ["runtime/python.pack", "runtime/numpy.pack", "pipsight.pack", "tables.pack"];
const PAGE_WORDS = 4096;

export const BYTECODE = "bytecode";

// Pyodide keeps iOS 18 from a crash, and knows an iPad from a Mac by this number, which a worker is not told.
if (navigator.platform === "MacIntel") Object.assign(navigator, { maxTouchPoints: 5 });

// Pyodide only logs it when the browser refuses its WebAssembly, and then waits for ever.
const refusalOfWebAssembly = new Promise((_, reject) => {
  const instantiate = WebAssembly.instantiateStreaming;
  WebAssembly.instantiateStreaming = (...parts) => {
    const instance = instantiate(...parts);
    instance.catch(reject);
    return instance;
  };
});

/**
 * @param {Scratch} bytecode
 * @param {object | Promise<object>} [options] More for loadPyodide.
 * @returns {Promise<any>}
 */
export async function startPython(bytecode, options = {}) {
  const packs = Promise.all(PACKS.map(fetchPack));
  const { loadPyodide } = await import(`${RUNTIME}pyodide.mjs`);
  const loading = loadPyodide({
    indexURL: RUNTIME,
    stdLibURL: EMPTY_ZIP,
    env: { PYTHONPATH: "/stdlib", PYTHONPYCACHEPREFIX: `/${BYTECODE}` },
    /** @param {unknown} fs */
    async fsInit(fs) {
      for (const each of await packs) unpack(fs, each);
      await bytecode.restore(fs);
    },
    createPyodideModule,
    ...(await options),
  });
  return Promise.race([loading, refusalOfWebAssembly, packs.then(() => loading)]);
}

/**
 * A Python that has run `prepare` of `module`. The first start keeps a snapshot of its memory, and later ones load that.
 * @param {string} module
 * @param {Scratch} bytecode
 * @param {string} version
 */
export async function resumePython(module, bytecode, version) {
  const snapshot = recall("snapshot", version);
  const options = snapshot.then((memory) => (memory ? loadingOf(memory) : { _makeSnapshot: true }));
  const python = await startPython(bytecode, options);
  const used = await snapshot;
  // Pyodide would hold on to it for good.
  if (used) discard(used);
  else {
    // A snapshot cannot hold a shared library.
    const withoutNumPy = python.runPython(
      `import sys, ${module}; ${module}.prepare(); "numpy" not in sys.modules`,
    );
    if (withoutNumPy) keep("snapshot", version, python.makeMemorySnapshot());
  }
  return python;
}

/** @param {unknown} settings Emscripten makes its module of this very object. */
async function createPyodideModule(settings) {
  borrowZlib(settings);
  return (await import(`${RUNTIME}pyodide.asm.mjs`)).default(settings);
}

/** @param {ArrayBuffer} snapshot */
const loadingOf = (snapshot) => ({
  _loadSnapshot: snapshot,
  /** @param {unknown} settings */
  async createPyodideModule(settings) {
    const module = await createPyodideModule(settings);
    // Pyodide does not itself make room for a snapshot that is larger than its first heap.
    if (module.HEAP8.length < snapshot.byteLength) module.growMemory(snapshot.byteLength);
    module.HEAP8.set = (/** @type {Uint8Array} */ memory) => {
      delete module.HEAP8.set;
      copyWhatDiffers(new Int32Array(memory.buffer, memory.byteOffset), module.HEAP32);
    };
    return module;
  },
});

/**
 * A third of a snapshot is zeros, which take no memory until they are written.
 * @param {Int32Array} from
 * @param {Int32Array} to
 */
function copyWhatDiffers(from, to) {
  for (let at = 0; at < from.length; at++) {
    if (from[at] === to[at]) continue;
    to.set(from.subarray(at, at + PAGE_WORDS), at);
    at += PAGE_WORDS - 1;
  }
}
