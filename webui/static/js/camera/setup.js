import { button, toggle } from "../lib/controls.js";
import { html, rich } from "../lib/dom.js";
import { tr } from "../lib/language.js";
import { openSheet } from "../lib/sheet.js";
import { callsAreSpoken, canSpeak, setCallsSpoken } from "../lib/speech.js";
import { recall, remember } from "../lib/storage.js";
import { Camera } from "./camera.js";
import { largeIsWanted } from "./webcam.js";

/** @import { Webcam } from "./webcam.js" */

const KEYS = tr(
  "Keys: C pauses, T takes back a throw, Y takes the first answer, and N says that it was no throw.",
);

export const pictureIsWanted = () => Boolean(recall("camera-picture") ?? true);

/**
 * The sheet that starts, aims and stops the webcam.
 * @param {Webcam} webcam
 * @param {() => void} lend
 */
export function openSetup(webcam, lend) {
  const { lent, status } = webcam;
  const { source, area } = status;
  /** @type {(label: string, act: () => unknown, options?: Parameters<typeof button>[2]) => unknown} */
  const action = (label, act, options) => button(label, sheet.closing(act), options);
  /** @param {boolean} large */
  function showLarge(large) {
    remember("camera-large", large);
    webcam.showLarge(large);
  }
  /** @param {boolean} shown */
  function showPicture(shown) {
    remember("camera-picture", shown);
    webcam.client.notify();
  }
  const forgetLender = () => webcam.send("/sender", undefined, "DELETE");
  const lenderIsGone = !lent.on && source === "browser" && status.problem;

  const sheet = openSheet(tr("Webcam"));
  sheet.show(html`
    <p>${tr("Prop up a camera where it sees the dice, and throw. The score keeps itself, and asks when it is not sure.")}</p>
    ${!lent.on && Camera.allowed && action(tr("Use this device's camera"), lend, { icon: "video", look: !source && "primary large" })}
    ${!source && !Camera.allowed && whereNoCameraIsAllowed()}
    ${webcam.working && action(tr("Aim the camera"), () => webcam.aim(true), { icon: "video" })}
    ${source && action(tr("Mark the throwing area"), () => webcam.mark(true), { icon: "pencil" })}
    ${source && area && action(tr("Watch the whole picture"), () => webcam.send("", { area: null }))}
    ${source && toggle(tr("Show the picture here"), pictureIsWanted(), showPicture)}
    ${lent.on && toggle(tr("Show the game large"), largeIsWanted(), showLarge)}
    ${canSpeak && toggle(tr("Speak the calls"), callsAreSpoken(), setCallsSpoken)}
    ${lent.on && action(tr("Stop this camera"), () => lent.stop(), { look: "danger" })}
    ${lenderIsGone && action(tr("Turn the webcam off"), forgetLender, { look: "danger" })}
    ${source && html`<p class="small soft">${KEYS}</p>`}`);
}

function whereNoCameraIsAllowed() {
  const address = `http://localhost${location.port && `:${location.port}`}`;
  const code = (/** @type {string} */ text) => html`<code translate=${false}>${text}</code>`;
  return html`<div class="notice stack">
    <p>${tr("Browsers lend their camera only on the computer that runs Pipsight, or over HTTPS. On that computer, do one of these things:")}</p>
    <ul>
      <li>${rich("Start Pipsight without {option}, so that any phone can lend its camera.", { option: code("--no-https") })}</li>
      <li>${rich("Open {address} and choose Webcam there.", { address: code(address) })}</li>
      <li>${rich("Start Pipsight with {command}. A phone's camera app that streams works too: give its address in place of the 0.", { command: code("pipsight serve --camera 0") })}</li>
    </ul>
    <p>${tr("This page will then show the picture and follow the score.")}</p>
  </div>`;
}
