// Fetches a newer release in the background. The shell decides when it takes over.

import { download, published, switchTo } from "./releases.js";

/** @import { Release } from "./releases.js" */

const LOOK_EVERY_MS = 3_600_000;

export class Updates {
  /** A newer release that is all here. */
  waiting = /** @type {Release | null} */ (null);
  #lookedAt = -Infinity;
  #looking = Promise.resolve();

  /**
   * A look that is under way may have begun with no network, so this one follows it.
   * @param {string} version The release that is running.
   * @param {{anew?: boolean}} [how] Even if there was a look within the hour.
   */
  look(version, { anew = false } = {}) {
    this.#looking = this.#looking.then(async () => {
      if (anew || performance.now() - this.#lookedAt >= LOOK_EVERY_MS) await this.#fetchNewer(version);
    });
    return this.#looking;
  }

  /** @param {string} version */
  async #fetchNewer(version) {
    try {
      const release = await published();
      if (release.version !== version) await download(release);
      this.waiting = release.version === version ? null : release;
      this.#lookedAt = performance.now();
    } catch {
      // With no network or no room, the release that is here goes on, and what has arrived is kept.
    }
  }

  async apply() {
    if (!this.waiting) return;
    await switchTo(this.waiting);
    location.reload();
  }
}
