import { get, post, Refused, request } from "../lib/api.js";
import { thisTab } from "../lib/storage.js";
import { Camera } from "./camera.js";

const FRAME_MS = 66;
const NOT_THE_SENDER = 422;

/**
 * This device's camera, lent to one game's watcher. It starts again in the next dice game that this tab opens.
 * @param {string} path
 * @param {boolean} hasDiceToWatch
 * @param {() => void} onChange
 */
export function lentCamera(path, hasDiceToWatch, onChange) {
  /** @type {string | null} */
  let sender = null;
  const camera = new Camera({ name: "camera", unattended: true, look, changed });

  /** @param {boolean} fresh A new token makes the watcher start afresh, so dice that lie in the new view are no throw. */
  async function look(fresh) {
    if (fresh) sender = null;
    sender ??= (await post(`${path}/sender`)).sender;
    if (!camera.on) changed();
    if (!camera.running) return 0;
    try {
      await post(`${path}/frames?sender=${sender}&ms=${Math.round(performance.now())}`, await camera.frame());
    } catch (error) {
      if (!(error instanceof Refused && error.status === NOT_THE_SENDER && camera.on)) throw error;
      if ((await get(path)).source === "browser") camera.stop("Another device's camera has taken over.");
      sender = null;
    }
    return FRAME_MS;
  }

  function changed() {
    if (!camera.on && sender) request("DELETE", `${path}/sender?sender=${sender}`).catch(() => {});
    if (!camera.on) sender = null;
    thisTab.remember("camera-on", camera.on || null);
    onChange();
  }

  if (Camera.allowed && hasDiceToWatch && thisTab.recall("camera-on")) camera.start();
  return camera;
}
