// Fetches a newer release in the background. The shell decides when it takes over.

import { download, published, switchTo } from "./releases.js";

/** @import { Release } from "./releases.js" */

const LOOK_EVERY_MS = 3_600_000;

export class Updates {
  /** A newer release that is all here. */
  waiting = /** @type {Release | null} */ (null);
  #lookedAt = -Infinity;
  #looking = false;

  /** @param {string} version The release that is running. */
  async look(version) {
    if (this.#looking || performance.now() - this.#lookedAt < LOOK_EVERY_MS) return;
    this.#looking = true;
    try {
      const release = await published();
      if (release.version !== version) await download(release);
      this.waiting = release.version === version ? null : release;
      this.#lookedAt = performance.now();
    } catch {
      // With no network or no room, the release that is here goes on, and what has arrived is kept.
    } finally {
      this.#looking = false;
    }
  }

  async apply() {
    if (!this.waiting) return;
    await switchTo(this.waiting);
    location.reload();
  }
}
