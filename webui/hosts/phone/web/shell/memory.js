// Small things that the shell remembers. It works without them where storage is blocked or full.

import { nameFor } from "./names.js";

/** @param {"localStorage" | "sessionStorage"} area */
function memory(area) {
  return {
    /** @param {string} key */
    recall(key) {
      try {
        return JSON.parse(window[area].getItem(nameFor(key)) ?? "null");
      } catch {
        return null;
      }
    },

    /**
     * @param {string} key
     * @param {unknown} value
     */
    remember(key, value) {
      try {
        window[area].setItem(nameFor(key), JSON.stringify(value));
      } catch {
        // It is only a convenience.
      }
    },
  };
}

export const { recall, remember } = memory("localStorage");
export const thisTab = memory("sessionStorage");
