// The live camera: it reads frame after frame, and stops at two sure ones that agree.

import { Camera } from "../camera/camera.js";
import { button } from "../lib/controls.js";
import { ascending } from "../lib/dice.js";
import { useLayoutEffect, useMemo, useState } from "../lib/dom.js";
import { plural, tr } from "../lib/language.js";
import { liveView, outlinesOf } from "../photo/picture.js";
import { jpegOf } from "../photo/shrink.js";
import { read } from "./reading.js";

/** @import { Reading } from "../lib/state.js" */
/** @import { Picture } from "./reading.js" */

const FRAME_MS = 150;
const PATIENCE_MS = 60_000;

/**
 * @param {object} props
 * @param {number} props.least
 * @param {number} props.most
 * @param {(picture: Picture) => void} props.onRead
 * @param {(problem: string | null) => void} props.onClose
 */
export function Pointer({ least, most, onRead, onClose }) {
  const [{ seen }, show] = useState(/** @type {{seen?: Reading}} */ ({}));
  const { camera, press } = useMemo(() => {
    const until = Date.now() + PATIENCE_MS;
    let [before, pressed, wasOn] = ["", false, true];
    function changed() {
      if (camera.on) show({});
      else if (wasOn) onClose(camera.trouble);
      wasOn = camera.on;
    }
    async function look() {
      const wanted = pressed;
      const reading = await read(await camera.frame(wanted || undefined), [least, most]);
      if (!camera.on) return 0;
      camera.reading = outlinesOf(reading);
      const whole = reading.sure && reading.dice.length >= Math.max(least, 1);
      const faces = whole ? ascending(reading.dice.map(({ value }) => value)).join("") : "";
      if (wanted || (faces && faces === before)) {
        camera.stop();
        onRead({ ...reading, url: jpegOf(camera.still), showable: true });
      } else if (Date.now() > until) camera.stop(tr("The camera was put away to spare the battery."));
      else show({ seen: reading });
      before = faces;
      return FRAME_MS;
    }
    const camera = new Camera({ name: "viewfinder", look, changed });
    return { camera, press: () => (pressed = true) };
  }, [least, most]);
  // Unlike useEffect, this runs in the tap that opened the camera.
  useLayoutEffect(() => {
    camera.start();
    return () => camera.stop();
  }, [camera]);

  const missing = seen?.dice.length ? least - seen.dice.length : 0;
  const caption =
    missing > 0
      ? tr(plural("{n} more to bring into view", "{n} more to bring into view", missing))
      : tr("Point at the dice");
  return [
    liveView(camera, seen ? outlinesOf(seen) : [], { caption }),
    button(tr("Read now"), press, { look: "primary" }),
  ];
}
