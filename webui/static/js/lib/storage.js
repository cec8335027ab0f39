// What this browser remembers. Where storage is blocked or full, it lasts until the page is left.

function memory(area) {
  const unsaved = new Map();
  return {
    recall(key, fallback = null) {
      if (unsaved.has(key)) return unsaved.get(key) ?? fallback;
      try {
        return JSON.parse(window[area].getItem(`pipsight.${key}`)) ?? fallback;
      } catch {
        return fallback;
      }
    },

    /** Remembering null forgets. */
    remember(key, value) {
      try {
        window[area].removeItem(`pipsight.${key}`);
        if (value !== null) window[area].setItem(`pipsight.${key}`, JSON.stringify(value));
        unsaved.delete(key);
      } catch {
        unsaved.set(key, value);
      }
    },
  };
}

/** What follows `prefix` in each key that this browser has stored. */
export function storedUnder(prefix) {
  const start = `pipsight.${prefix}`;
  try {
    return Object.keys(localStorage).flatMap((key) => (key.startsWith(start) ? key.slice(start.length) : []));
  } catch {
    return [];
  }
}

export const { recall, remember } = memory("localStorage");

/** Survives a reload, and goes with the tab. */
export const thisTab = memory("sessionStorage");
