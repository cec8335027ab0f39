import { button, toggle } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { openSheet } from "../lib/sheet.js";
import { callsAreSpoken, canSpeak, setCallsSpoken } from "../lib/speech.js";
import { Device } from "./device.js";

/** @import { OwnCamera } from "./own-camera.js" */
/** @import { Remote } from "./remote.js" */

/**
 * The sheet that starts, aims and stops the webcam.
 * @param {Remote} remote
 * @param {OwnCamera} own
 * @param {{shown: boolean, setShown: (shown: boolean) => void, markArea: () => void}} picture
 * @param {() => void} beforeLending
 */
export function openSetup(remote, own, picture, beforeLending) {
  const { source, area } = remote.status;
  /**
   * @param {string} label
   * @param {() => unknown} act
   * @param {Parameters<typeof button>[2]} [attributes]
   */
  function action(label, act, attributes) {
    const onclick = () => {
      sheet.close();
      act();
    };
    return button(label, onclick, attributes);
  }
  function lend() {
    beforeLending();
    own.start();
  }

  const sheet = openSheet(
    "Webcam",
    h(
      "p",
      null,
      "Point a camera down at the table and throw. The score keeps itself, and asks when it is not sure.",
    ),
    !own.wanted &&
      Device.allowed &&
      action("Use this device's camera", lend, { icon: "video", look: !source && "primary large" }),
    !source && !Device.allowed && whereNoCameraIsAllowed(),
    source && action("Mark the throwing area", picture.markArea, { icon: "pencil" }),
    source && area && action("Watch the whole picture", () => remote.send("", { area: null })),
    own.device.running &&
      own.device.cameras.length > 1 &&
      action("Switch camera", () => own.device.useNext()),
    source && toggle("Show the picture here", picture.shown, picture.setShown),
    canSpeak && toggle("Speak the calls", callsAreSpoken(), setCallsSpoken),
    own.wanted && action("Stop this camera", () => own.stop(), { look: "danger" }),
    !own.wanted &&
      source === "browser" &&
      remote.status.problem &&
      action("Turn the webcam off", () => remote.forgetLender(), { look: "danger" }),
    source &&
      h(
        "p",
        { class: "small soft" },
        "Keys: C pauses, T takes back a throw, Y takes the first answer, and N says that it was no throw.",
      ),
  );
}

function whereNoCameraIsAllowed() {
  const local = `http://localhost${location.port && `:${location.port}`}`;
  return h(
    "div",
    { class: "notice stack" },
    h(
      "p",
      null,
      "Browsers lend their camera only on the computer that runs Pipsight, or over HTTPS. On that computer, either:",
    ),
    h(
      "ul",
      null,
      h(
        "li",
        null,
        "start it with ",
        h("code", null, "pipsight serve --https"),
        ", so that any phone can lend one,",
      ),
      h("li", null, "open ", h("code", null, local), " and choose Webcam there, or"),
      h(
        "li",
        null,
        "start it with ",
        h("code", null, "pipsight serve --camera 0"),
        ". A phone's camera app that streams works too: give its address in place of the 0.",
      ),
    ),
    h("p", null, "This page will then show the picture and follow the score."),
  );
}
