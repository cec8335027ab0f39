import { request } from "../lib/api.js";
import { button, toggle } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { openSheet } from "../lib/sheet.js";
import { callsAreSpoken, canSpeak, setCallsSpoken } from "../lib/speech.js";
import { OwnCamera } from "./own-camera.js";

/** The sheet that starts, aims and stops the webcam. */
export function openSetup({ remote, own, picture }) {
  const { source, area } = remote.status;
  const action = (label, act, attributes) =>
    button(
      label,
      () => {
        sheet.close();
        act();
      },
      attributes,
    );
  async function lend() {
    await remote.followThisGame();
    own.start();
  }
  const forgetLender = () =>
    request("DELETE", "api/camera/sender").then(
      () => remote.refresh(),
      () => {},
    );

  const sheet = openSheet(
    "Webcam",
    h(
      "p",
      null,
      "Point a camera down at the table and throw. The score keeps itself, and asks when it is not sure.",
    ),
    !own.wanted &&
      OwnCamera.available &&
      action("Use this device's camera", lend, { icon: "video", look: !source && "primary large" }),
    !source && !OwnCamera.available && whereNoCameraIsAllowed(),
    source && action("Mark the throwing area", picture.markArea, { icon: "pencil" }),
    source && area && action("Watch the whole picture", () => remote.setArea(null)),
    own.running && own.cameras.length > 1 && action("Switch camera", () => own.useNextCamera()),
    source && toggle("Show the picture here", picture.shown(), picture.setShown),
    canSpeak && toggle("Speak the calls", callsAreSpoken(), setCallsSpoken),
    own.wanted && action("Stop this camera", () => own.stop(), { look: "danger" }),
    !own.wanted &&
      source === "browser" &&
      remote.status.problem &&
      action("Turn the webcam off", forgetLender, { look: "danger" }),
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
