// Fetches a newer release in the background. The shell decides when it takes over.

import { startServiceWorker } from "./first-visit.js";
import { download, installed, published, switchTo } from "./releases.js";

/** @import { Release } from "./releases.js" */

const LOOK_EVERY_MS = 3_600_000;
// The fault may have been the phone's own, such as too little memory.
const RETRY_REFUSED_MS = 24 * 3_600_000;

export class Updates {
  /** A newer release that is all here. */
  waiting = /** @type {Release | null} */ (null);
  #lookedAt = -Infinity;
  #looking = Promise.resolve();
  #reload;

  /** @param {() => unknown} reload */
  constructor(reload) {
    this.#reload = reload;
  }

  /**
   * A look that is under way may have begun with no network, so this one follows it.
   * @param {{anew?: boolean}} [how] Even if there was a look within the hour.
   */
  look({ anew = false } = {}) {
    this.#looking = this.#looking.then(async () => {
      if (anew || performance.now() - this.#lookedAt >= LOOK_EVERY_MS) await this.#fetchNewer();
    });
    return this.#looking;
  }

  async #fetchNewer() {
    try {
      const [release, now] = await Promise.all([published(), installed()]);
      const refused =
        now?.refused?.version === release.version && Date.now() - now.refused.at < RETRY_REFUSED_MS;
      const wanted = release.version !== now?.version && !refused;
      if (wanted) await download(release);
      this.waiting = wanted ? release : null;
      this.#lookedAt = performance.now();
    } catch {
      // With no network or no room, the release that is here goes on, and what has arrived is kept.
    }
  }

  async apply() {
    if (!this.waiting) return;
    const release = this.waiting;
    try {
      // The browser may have cleared the files since they came, and the service worker too.
      await download(release);
      await startServiceWorker();
      await switchTo(release);
      this.#reload();
    } catch (error) {
      console.warn(error);
    }
  }
}
