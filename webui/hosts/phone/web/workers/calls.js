// Calls to a worker that answer with promises.

/** Starts its worker on the first call, and again after it has failed or been ended. */
export class Helper {
  #script;
  /** @type {Worker | null} */
  #worker = null;
  /** @type {Map<number, {resolve: (result: any) => void, reject: (error: Error) => void}>} */
  #waiting = new Map();
  #calls = 0;
  #onNews;

  /**
   * @param {URL} script
   * @param {(news: any) => void} [onNews] Gets what the worker tells unasked.
   */
  constructor(script, onNews = () => {}) {
    this.#script = script;
    this.#onNews = onNews;
  }

  get busy() {
    return this.#waiting.size > 0;
  }

  /**
   * @param {string} name
   * @param {unknown} [argument]
   * @param {Transferable[]} [transfer]
   * @returns {Promise<any>}
   */
  call(name, argument, transfer = []) {
    return new Promise((resolve, reject) => {
      const id = ++this.#calls;
      this.#worker ??= this.#start();
      this.#worker.postMessage({ id, name, argument }, transfer);
      this.#waiting.set(id, { resolve, reject });
    });
  }

  /** @param {string} [why] */
  end(why = "It was stopped.") {
    this.#worker?.terminate();
    this.#worker = null;
    for (const { reject } of this.#waiting.values()) reject(new Error(why));
    this.#waiting.clear();
  }

  #start() {
    const worker = new Worker(this.#script, { type: "module" });
    let loaded = false;
    worker.onmessage = ({ data }) => {
      loaded = true;
      if ("news" in data) return this.#onNews(data.news);
      const call = this.#waiting.get(data.id);
      this.#waiting.delete(data.id);
      if ("failure" in data) call?.reject(new Error(data.failure));
      else call?.resolve(data.result);
    };
    // A later error leaves the worker running.
    worker.onerror = () => loaded || this.end(`${this.#script.pathname} could not be loaded.`);
    return worker;
  }
}

/**
 * The worker's side. Its first message says that its scripts have loaded, and it always answers "ping".
 * @param {Record<string, (argument: any) => unknown>} handlers
 * @param {(result: any) => Transferable[]} [transferOf] What of a result is handed over, and not copied.
 */
export function answerCalls(handlers, transferOf = () => []) {
  self.onmessage = async ({ data: { id, name, argument } }) => {
    try {
      const result = name === "ping" || (await handlers[name](argument));
      self.postMessage({ id, result }, { transfer: transferOf(result) });
    } catch (error) {
      self.postMessage({ id, failure: String(Object(error).message ?? error) });
    }
  };
  self.postMessage({});
}

/** @param {unknown} news */
export const tell = (news) => self.postMessage({ news });
