import { get, post, Refused, request } from "../lib/api.js";
import { shell } from "../lib/host.js";
import { tr } from "../lib/language.js";
import { thisTab } from "../lib/storage.js";
import { Camera } from "./camera.js";

const FRAME_MS = 66;
const AIMING_FRAME_MS = 450;
const LATE_FRAME_MS = 100;
const MOST_WAITING = 5;
/** A throw that was entered any later might have been tapped in meanwhile. */
const OLDEST_MS = 2000;
const NOT_THE_SENDER = 422;

/** Whether this tab's camera was left on, by this page or an earlier one. */
export const wasLent = () => Camera.allowed && Boolean(thisTab.recall("camera-on"));

/**
 * This device's camera, lent to one game's watcher.
 * @param {string} path
 * @param {{onChange: () => void, settings: () => object, isAiming: () => boolean}} page Its `settings` go
 *   ahead of the first frame.
 */
export function lentCamera(path, { onChange, settings, isAiming }) {
  /** @type {string | null} */
  let sender = null;
  /** @type {ReturnType<typeof take>[]} Oldest first. */
  const waiting = [];
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let filming;
  /** From low down, pips are a pixel or two tall even on a wide die, so a doubt gets all the pixels too. */
  let doubtful = false;
  const camera = new Camera({ name: "camera", unattended: true, look, changed });

  /** @param {boolean} fresh A new token makes the watcher start afresh, so dice that lie in the new view are no throw. */
  async function look(fresh) {
    if (fresh) sender = null;
    if (!sender) {
      while (waiting.length) drop(0);
      const lent = await post(`${path}/sender`, { resumes: thisTab.recall("camera-sender") });
      thisTab.remember("camera-sender", lent.sender);
      await post(path, settings());
      sender = lent.sender;
    }
    if (!camera.on) changed();
    if (!camera.running) return 0;
    // The aim is judged by all the pixels that small dice would get.
    const aiming = isAiming();
    waiting.push(take(aiming || doubtful || undefined, false));
    // A phone reads so slowly that dice would roll unseen meanwhile, and its frames cross no network.
    if (shell && !aiming) filming = setTimeout(film, LATE_FRAME_MS);
    const address = `${path}/frames?sender=${sender}`;
    try {
      while (waiting.length) {
        const [{ ms, picture, late }] = waiting.splice(0, 1);
        const flag = late ? "late" : "arriving";
        /** @type {{box: number[], doubtful: boolean}[]} */
        const arriving = (await post(`${address}&ms=${ms}&${flag}=yes`, await picture))?.arriving ?? [];
        [camera.reading, doubtful] = [arriving, arriving.some((die) => die.doubtful)];
        if (!late) break;
      }
    } catch (error) {
      while (waiting.length) drop(0);
      if (!(error instanceof Refused && error.status === NOT_THE_SENDER && camera.on)) throw error;
      if ((await get(path)).source === "browser") camera.stop(tr("Another device's camera has taken over."));
      sender = null;
    } finally {
      clearTimeout(filming);
    }
    return aiming ? AIMING_FRAME_MS : FRAME_MS;
  }

  /**
   * @param {boolean | undefined} sharp
   * @param {boolean} late
   */
  function take(sharp, late) {
    return { ms: Math.round(performance.now()), picture: camera.frame(sharp), late };
  }

  /** @param {number} place */
  function drop(place) {
    waiting.splice(place, 1)[0].picture.then((old) => "close" in old && old.close());
  }

  /** The frames stay evenly spread, so that two of them show any throw that lay still meanwhile. */
  function thin() {
    const gapWithout = (/** @type {number} */ at) => waiting[at + 1].ms - waiting[at - 1].ms;
    const inner = [...waiting.keys()].slice(1, -1).filter((at) => waiting[at].late);
    if (waiting[0].late && waiting[waiting.length - 1].ms - waiting[0].ms > OLDEST_MS) drop(0);
    else if (waiting.length > MOST_WAITING) drop(inner.sort((a, b) => gapWithout(a) - gapWithout(b))[0]);
  }

  /** It takes at most half of the page's time, or else taps and the reader's answers would hardly get a turn. */
  function film() {
    const began = performance.now();
    if (camera.running && camera.video.videoWidth) {
      waiting.push(take(false, true));
      thin();
    }
    const spent = performance.now() - began;
    filming = setTimeout(film, Math.max(LATE_FRAME_MS - spent, spent));
  }

  function changed() {
    if (!camera.on && sender) request("DELETE", `${path}/sender?sender=${sender}`).catch(() => {});
    if (!camera.on) {
      sender = null;
      thisTab.remember("camera-sender", null);
    }
    while (!camera.on && waiting.length) drop(0);
    thisTab.remember("camera-on", camera.on || null);
    onChange();
  }

  return camera;
}
