import { button, toggle } from "../lib/controls.js";
import { html } from "../lib/dom.js";
import { openSheet } from "../lib/sheet.js";
import { callsAreSpoken, canSpeak, setCallsSpoken } from "../lib/speech.js";
import { recall, remember } from "../lib/storage.js";
import { Camera } from "./camera.js";

/** @import { Webcam } from "./webcam.js" */

const KEYS =
  "Keys: C pauses, T takes back a throw, Y takes the first answer, and N says that it was no throw.";

export const pictureIsWanted = () => Boolean(recall("camera-picture") ?? true);

/**
 * The sheet that starts, aims and stops the webcam.
 * @param {Webcam} webcam
 * @param {Camera} inOtherUse It is stopped before this device's camera is lent.
 */
export function openSetup(webcam, inOtherUse) {
  const { lent, status } = webcam;
  const { source, area } = status;
  /** @type {(label: string, act: () => unknown, options?: Parameters<typeof button>[2]) => unknown} */
  const action = (label, act, options) => button(label, sheet.closing(act), options);
  function lend() {
    inOtherUse.stop();
    lent.start();
  }
  /** @param {boolean} shown */
  function showPicture(shown) {
    remember("camera-picture", shown);
    webcam.client.notify();
  }
  const forgetLender = () => webcam.send("/sender", undefined, "DELETE");
  const lenderIsGone = !lent.on && source === "browser" && status.problem;

  const sheet = openSheet("Webcam");
  sheet.show(html`
    <p>Point a camera down at the table and throw. The score keeps itself, and asks when it is not sure.</p>
    ${!lent.on && Camera.allowed && action("Use this device's camera", lend, { icon: "video", look: !source && "primary large" })}
    ${!source && !Camera.allowed && whereNoCameraIsAllowed()}
    ${source && action("Mark the throwing area", () => webcam.mark(true), { icon: "pencil" })}
    ${source && area && action("Watch the whole picture", () => webcam.send("", { area: null }))}
    ${lent.on && lent.choices.length > 1 && action("Switch camera", () => lent.useNext())}
    ${source && toggle("Show the picture here", pictureIsWanted(), showPicture)}
    ${canSpeak && toggle("Speak the calls", callsAreSpoken(), setCallsSpoken)}
    ${lent.on && action("Stop this camera", () => lent.stop(), { look: "danger" })}
    ${lenderIsGone && action("Turn the webcam off", forgetLender, { look: "danger" })}
    ${source && html`<p class="small soft">${KEYS}</p>`}`);
}

function whereNoCameraIsAllowed() {
  return html`<div class="notice stack">
    <p>Browsers lend their camera only on the computer that runs Pipsight, or over HTTPS. On that computer, either:</p>
    <ul>
      <li>start it without <code>--no-https</code>, so that any phone can lend one,</li>
      <li>open <code>http://localhost${location.port && `:${location.port}`}</code> and choose Webcam there, or</li>
      <li>start it with <code>pipsight serve --camera 0</code>. A phone's camera app that streams works too: give its address in place of the 0.</li>
    </ul>
    <p>This page will then show the picture and follow the score.</p>
  </div>`;
}
