import { get, post, Refused, request } from "../lib/api.js";
import { shell } from "../lib/host.js";
import { tr } from "../lib/language.js";
import { thisTab } from "../lib/storage.js";
import { Camera } from "./camera.js";

const FRAME_MS = 66;
const AIMING_FRAME_MS = 450;
const LATE_FRAME_MS = 100;
const MOST_LATE_FRAMES = 4;
const NOT_THE_SENDER = 422;

/**
 * This device's camera, lent to one game's watcher. It starts again in the next dice game that this tab opens.
 * @param {string} path
 * @param {boolean} hasDiceToWatch
 * @param {{onChange: () => void, settings: () => object, isAiming: () => boolean}} page Its `settings` go
 *   ahead of the first frame.
 */
export function lentCamera(path, hasDiceToWatch, { onChange, settings, isAiming }) {
  /** @type {string | null} */
  let sender = null;
  /** @type {ReturnType<typeof take>[]} */
  let late = [];
  /** From low down, pips are a pixel or two tall even on a wide die, so a doubt gets all the pixels too. */
  let doubtful = false;
  const camera = new Camera({ name: "camera", unattended: true, look, changed });

  /** @param {boolean} fresh A new token makes the watcher start afresh, so dice that lie in the new view are no throw. */
  async function look(fresh) {
    if (fresh) sender = null;
    if (!sender) {
      late = [];
      const lent = await post(`${path}/sender`);
      await post(path, settings());
      sender = lent.sender;
    }
    if (!camera.on) changed();
    if (!camera.running) return 0;
    // The aim is judged by all the pixels that small dice would get.
    const aiming = isAiming();
    const frames = [...late.splice(0), take(aiming || doubtful || undefined)];
    // A phone reads so slowly that dice would roll unseen meanwhile, and its frames cross no network.
    const filming = shell && !aiming ? setInterval(film, LATE_FRAME_MS) : undefined;
    const address = `${path}/frames?sender=${sender}`;
    try {
      for (const { ms, picture } of frames) {
        const flag = picture === frames.at(-1)?.picture ? "arriving" : "late";
        /** @type {{box: number[], doubtful: boolean}[]} */
        const arriving = (await post(`${address}&ms=${ms}&${flag}=yes`, await picture))?.arriving ?? [];
        [camera.reading, doubtful] = [arriving, arriving.some((die) => die.doubtful)];
      }
    } catch (error) {
      if (!(error instanceof Refused && error.status === NOT_THE_SENDER && camera.on)) throw error;
      if ((await get(path)).source === "browser") camera.stop(tr("Another device's camera has taken over."));
      sender = null;
    } finally {
      clearInterval(filming);
    }
    return aiming ? AIMING_FRAME_MS : FRAME_MS;
  }

  /** @param {boolean} [sharp] */
  function take(sharp) {
    return { ms: Math.round(performance.now()), picture: camera.frame(sharp) };
  }

  function film() {
    if (!camera.running || !camera.video.videoWidth) return;
    if (late.push(take(false)) > MOST_LATE_FRAMES)
      late.shift()?.picture.then((old) => "close" in old && old.close());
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
