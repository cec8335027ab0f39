// Runs calls of the stand-in for cv2 in OpenCV.js. Arrays are copied straight between the two heaps.

import { collect } from "./buffers.js";

const RUNTIME = new URL("../runtime/", import.meta.url).href;

export class OpenCv {
  /** @type {any} */
  #cv;
  /** @type {Promise<void> | undefined} */
  #loading;
  /** @type {any[]} */
  #held = [];
  /** @type {any[]} */
  #results = [];
  #heap;

  /** @param {() => Uint8Array} heap Python's memory, which moves when it grows. */
  constructor(heap) {
    this.#heap = heap;
  }

  load() {
    this.#loading ??= this.#load().then(collect);
    return this.#loading;
  }

  async #load() {
    const module = await WebAssembly.compileStreaming(fetch(`${RUNTIME}opencv.wasm`));
    this.#cv = await new Promise((resolve, reject) => {
      /**
       * @param {WebAssembly.Imports} imports
       * @param {(instance: WebAssembly.Instance) => void} take
       */
      const instantiateWasm = (imports, take) => WebAssembly.instantiate(module, imports).then(take, reject);
      Reflect.set(globalThis, "openCvSettings", { instantiateWasm });
      import(`${RUNTIME}opencv.js`).then(() => resolve(Reflect.get(globalThis, "cv")), reject);
    });
  }

  /**
   * @param {string} name
   * @param {string} json The arguments, as hosts/phone/opencv.py writes them.
   * @returns {string} The returned value and the outputs' layouts, or the error.
   */
  call(name, json) {
    for (const each of this.#held.splice(0)) each.delete();
    this.#results = [];
    /** @type {any[]} */
    const outputs = [];
    try {
      const value = this.#cv[name](
        ...JSON.parse(json).map((/** @type {any} */ each) => this.#argument(each, outputs)),
      );
      return JSON.stringify({ value, outputs: outputs.map((each) => this.#layout(each)) });
    } catch (error) {
      const cause = typeof error === "number" ? this.#cv.exceptionFromPtr(error).msg : String(error);
      return JSON.stringify({ error: `${name}: ${cause}` });
    }
  }

  /**
   * Copies the last call's next output to where Python has made room for it.
   * @param {number} address
   */
  collect(address) {
    this.#heap().set(this.#results.shift().data, address);
  }

  /**
   * @param {any} given
   * @param {any[]} outputs
   */
  #argument(given, outputs) {
    if (!given?.kind) return given;
    const made = this.#hold(given.kind === "mats" ? new this.#cv.MatVector() : this.#mat(given.array));
    for (const array of given.arrays ?? []) made.push_back(this.#hold(this.#mat(array)));
    if (given.output) outputs.push(made);
    return made;
  }

  /** @param {number[]} [array] */
  #mat(array) {
    if (!array) return new this.#cv.Mat();
    const [address, size, rows, columns, depth, channels] = array;
    const mat = new this.#cv.Mat(rows, columns, depth + (channels - 1) * this.#cv.CV_8UC2);
    mat.data.set(this.#heap().subarray(address, address + size));
    return mat;
  }

  /**
   * @param {any} output
   * @returns {unknown}
   */
  #layout(output) {
    if (output instanceof this.#cv.MatVector) {
      const mats = Array.from({ length: output.size() }, (_, place) => this.#hold(output.get(place)));
      return { mats: mats.map((mat) => this.#layout(mat)) };
    }
    this.#results.push(output);
    return [output.rows, output.cols, output.depth(), output.channels()];
  }

  /** @param {any} object */
  #hold(object) {
    this.#held.push(object);
    return object;
  }
}
