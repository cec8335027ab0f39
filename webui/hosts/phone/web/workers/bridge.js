// What Python asks of the browser. hosts/phone/bridge.py describes each call.

import { discard } from "./buffers.js";
import { Helper } from "./calls.js";
import { OpenCv } from "./opencv.js";
import { Pictures } from "./pictures.js";

const IDLE_TABLES_MS = 5000;
/** @type {Record<string, [string, Uint8ArrayConstructor | Float32ArrayConstructor]>} By NumPy's letter. */
const TYPES = { B: ["uint8", Uint8Array], f: ["float32", Float32Array] };

export class Bridge {
  discard = (/** @type {Float32Array} */ array) => discard(array.buffer);
  #networks = new Helper(new URL("networks.js", import.meta.url));
  #tables = new Helper(new URL("tables.js", import.meta.url));
  #heap;
  #version;

  /**
   * @param {() => Uint8Array} heap Python's memory, which moves when it grows.
   * @param {string} version
   * @param {{changed: () => void, emit: (stream: number, name: string, json: string) => void}} listeners
   */
  constructor(heap, version, { changed, emit }) {
    this.#heap = heap;
    this.#version = version;
    this.opencv = new OpenCv(heap);
    this.pictures = new Pictures(heap);
    this.changed = changed;
    this.emit = emit;
  }

  /** Rejects if another worker's script does not load. */
  async tryWorkers() {
    for (const helper of [this.#networks, this.#tables]) {
      await helper.call("ping");
      helper.end();
    }
  }

  /** @param {string} model */
  loadNetwork(model) {
    // A failure shows at the first run, which tries again.
    this.#networks.call("load", model).catch(console.warn);
  }

  /**
   * @param {string} model
   * @param {string} json For each input, its name, type, shape, address and size.
   */
  async runNetwork(model, json) {
    /** @type {[string, string, number[], number, number][]} */
    const listed = JSON.parse(json);
    const inputs = listed.map(([name, letter, dims, address, size]) => {
      const [type, Elements] = TYPES[letter];
      const data = new Elements(this.#heap().slice(address, address + size).buffer);
      return /** @type {const} */ ([name, { type, dims, data }]);
    });
    const buffers = inputs.map(([, { data }]) => data.buffer);
    try {
      return await this.#networks.call("run", { model, inputs: Object.fromEntries(inputs) }, buffers);
    } catch (error) {
      // After running out of memory, ONNX Runtime fails for good.
      this.#networks.end();
      throw error;
    }
  }

  /** @param {{toJs(): Uint8Array}} bytes */
  async buildTable(bytes) {
    const order = bytes.toJs();
    try {
      return await this.#tables.call("build", { order, version: this.#version });
    } finally {
      // WebAssembly gives memory back only by ending.
      setTimeout(() => this.#tables.busy || this.#tables.end(), IDLE_TABLES_MS);
    }
  }
}
