/** The app's folder on its host. */
export const HOME = new URL("..", import.meta.url);

/** Where Python's pages are. */
export const PAGES = new URL("app/", HOME);

/**
 * A name for a cache, a database or a lock. Copies of the app in other folders of one host have their own.
 * @param {string} purpose
 */
export const nameFor = (purpose) => `pipsight ${purpose} ${HOME.pathname}`;
