// The live camera: it reads frame after frame, and stops at two sure ones that agree.

import { button } from "../lib/controls.js";
import { ascending } from "../lib/dice.js";
import { html, useEffect, useRef, useState } from "../lib/dom.js";
import { outlines, readStill, stillOf } from "./picture.js";

/** @import { Picture, Reading } from "./picture.js" */

const BETWEEN_FRAMES_MS = 150;
const PATIENCE_MS = 60_000;

export const canPoint = Boolean(navigator.mediaDevices?.getUserMedia);

/**
 * @param {object} props
 * @param {number | null} props.count
 * @param {(picture: Picture) => void} props.onRead
 * @param {(problem?: string) => void} props.onClose
 */
export function Pointer({ count, onRead, onClose }) {
  const video = useRef(/** @type {HTMLVideoElement | null} */ (null));
  const shutter = useRef(false);
  const [seen, setSeen] = useState(/** @type {Reading | null} */ (null));

  useEffect(() => {
    const stop = new AbortController();
    const onHidden = () => document.hidden && onClose();
    document.addEventListener("visibilitychange", onHidden, { signal: stop.signal });
    openCamera(/** @type {HTMLVideoElement} */ (video.current), stop.signal)
      .then(watch)
      .catch((error) => stop.signal.aborted || onClose(error.message));
    return () => stop.abort();

    /** @param {HTMLVideoElement} camera */
    async function watch(camera) {
      const until = Date.now() + PATIENCE_MS;
      for (let before = ""; Date.now() < until; ) {
        const [still, pressed] = [stillOf(camera, camera.videoWidth, camera.videoHeight), shutter.current];
        const reading = await readStill(still, count);
        if (stop.signal.aborted) return;
        const whole = reading.sure && reading.dice.length >= (count ?? 1);
        const faces = whole ? ascending(reading.dice.map(({ value }) => value)).join("") : "";
        if (pressed || (faces && faces === before))
          return onRead({ ...reading, url: await addressOf(still) });
        before = faces;
        setSeen(reading);
        await new Promise((resolve) => setTimeout(resolve, BETWEEN_FRAMES_MS));
      }
      onClose("The camera was put away to spare the battery.");
    }
  }, [count]);

  const missing = seen?.dice.length && count ? count - seen.dice.length : 0;
  const hint = missing > 0 ? `${missing} more to bring into view.` : "Point at the dice, and hold still.";
  const press = () => {
    shutter.current = true;
  };
  return html`<div class="ask-picture live">
      <video ref=${video} muted playsinline aria-label="What the camera sees"></video>
      ${seen && outlines(seen, seen.dice)}
    </div>
    <p role="status">${hint}</p>
    <div class="row fill">${button("Cancel", () => onClose())}${button("Read now", press, { look: "primary" })}</div>`;
}

/**
 * @param {HTMLVideoElement} video
 * @param {AbortSignal} stopped
 */
async function openCamera(video, stopped) {
  const wishes = { facingMode: "environment", width: { ideal: 1280 }, height: { ideal: 960 } };
  const stream = await navigator.mediaDevices.getUserMedia({ video: wishes }).catch(() => {
    throw new Error("The camera could not be opened. Choose a photo instead, or tap the dice in.");
  });
  const release = () => {
    for (const track of stream.getTracks()) track.stop();
  };
  if (stopped.aborted) release();
  stopped.throwIfAborted();
  stopped.addEventListener("abort", release);
  video.srcObject = stream;
  await video.play();
  return video;
}

/** @param {HTMLCanvasElement} still */
async function addressOf(still) {
  const photo = await new Promise((resolve) => still.toBlob(resolve, "image/jpeg"));
  return URL.createObjectURL(photo);
}
