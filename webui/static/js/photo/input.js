// Every way of showing Pipsight the dice, as the game page sees them.

import { Device } from "../camera/device.js";
import { Webcam } from "../camera/panel.js";
import { request } from "../lib/api.js";
import { button, iconButton, listRow, sideButton } from "../lib/controls.js";
import { element, h, html } from "../lib/dom.js";
import { toast } from "../lib/toast.js";
import { PhotoFlow } from "./flow.js";
import { keepMarks } from "./outlines.js";
import { photoView } from "./photo-view.js";
import { Asking } from "./question.js";
import { fromDataUrl } from "./shrink.js";
import { Viewfinder } from "./viewfinder.js";
import { ViewfinderView } from "./viewfinder-view.js";

/** @import { GameClient } from "../game/client.js" */
/** @import { ThrowDraft } from "../game/throw-draft.js" */
/** @import { Shot } from "./flow.js" */
/** @import { Marks } from "./shapes.js" */

// Android offers no gallery from an input with `capture`, and no camera from one without.
const FILE = { type: "file", accept: "image/*", hidden: true };

export class ThrowInput {
  #client;
  #photos;
  #asking;
  #finder;
  #webcam;
  #hasCamera = false;
  #inputs = {
    camera: element("input", { ...FILE, id: "camera-input", capture: "environment" }),
    gallery: element("input", { ...FILE, id: "gallery-input" }),
  };

  /**
   * @param {GameClient} client
   * @param {ThrowDraft} draft
   */
  constructor(client, draft) {
    this.#client = client;
    this.#photos = new PhotoFlow(client, draft);
    this.#asking = new Asking(
      (answer) => this.#photos.answer(answer),
      () => client.notify(),
    );
    this.#finder = new Viewfinder(client, draft, this.#photos);
    this.#webcam = new Webcam(client, () => this.#finder.stop());
    for (const input of Object.values(this.#inputs)) {
      document.body.append(input);
      input.addEventListener("change", () => {
        const file = input.files?.[0];
        input.value = "";
        if (file) this.#photos.take(file);
      });
    }
    Device.list().then((cameras) => {
      this.#hasCamera = cameras.length > 0;
      if (this.#hasCamera) client.notify();
    });
  }

  get asking() {
    return Boolean(this.#photos.shot);
  }

  get live() {
    return this.#finder.showing || this.#webcam.active;
  }

  get pictured() {
    return Boolean(this.#photos.entered) && !this.#finder.showing;
  }

  /** A network that is cut in silence leaves the upload hanging, and only the game's stream notices. */
  get isUnsent() {
    const { isUnsent, shot, question } = this.#photos;
    return isUnsent || (Boolean(shot) && !question && !this.#client.inTouch);
  }

  /** The viewfinder is the main way in, wherever a camera is allowed and is not the table's webcam. */
  get #points() {
    return this.#hasCamera && !this.#webcam.active && (this.#finder.on || !this.#finder.trouble);
  }

  get #due() {
    return this.#client.state.waits_for?.count;
  }

  #adopt = (/** @type {HTMLElement | null} */ holder) => void holder?.append(this.#webcam.element);

  /** @param {Marks} marks */
  picture(marks) {
    const [client, finder, { shot, entered }] = [this.#client, this.#finder, this.#photos];
    this.#asking.follow(this.#photos.question);
    const hint = !shot && entered?.outcome?.hint;
    return [
      h("div", { style: { display: "contents" }, ref: this.#adopt }),
      finder.showing && h(ViewfinderView, { finder, client, marks, hidden: this.asking }),
      !finder.on &&
        finder.trouble &&
        html`<div class="notice warning row spread" role="status">
          <span class="grow">${finder.trouble}</span>${iconButton("close", "Dismiss", () => finder.stop())}
        </div>`,
      shot && this.#pending(shot),
      !shot && entered && this.pictured && !client.state.finished && this.#entered(entered, marks),
      hint && !finder.showing && h("p", { class: "notice small" }, hint),
    ];
  }

  controls() {
    const { shot, question } = this.#photos;
    this.#asking.follow(question);
    const discard = () => {
      if (shot?.live) this.#finder.dismiss();
      this.#photos.discard();
    };
    const leaveIt = { same: "Same throw: leave it", stale: "Already entered: leave it" }[
      question?.kind ?? ""
    ];
    const again = shot?.live && this.#finder.on;
    return [
      this.#asking.view(this.#due, { roomy: true, last: leaveIt && button(leaveIt, discard) }),
      html`<div class="dock-row">
        ${sideButton("trash", "Discard", discard)}
        ${question && again && button("Look again", () => this.#photos.discard(), { icon: "camera", look: "large grow" })}
        ${question && !again && button("Retake", () => this.#choose("camera"), { icon: "camera", look: "large grow" })}
        ${question && !again && sideButton("gallery", "Gallery", () => this.#choose("gallery"))}
      </div>`,
    ];
  }

  button() {
    const label = this.#points ? (this.#finder.on ? "Read" : "Point") : "Photo";
    return button(label, () => this.open(), {
      icon: "camera",
      look: this.live ? "large grow" : "primary large grow",
    });
  }

  /** @param {() => void} close */
  menuRows(close) {
    const row = (
      /** @type {string} */ icon,
      /** @type {string} */ label,
      /** @type {() => unknown} */ action,
    ) =>
      listRow(icon, label, () => {
        close();
        action();
      });
    const due = this.#client.canMove && this.#client.state.waits_for;
    const { last } = this.#photos;
    return [
      due && this.#points && row("camera", "Take a photo", () => this.#choose("camera")),
      due && row("gallery", "Gallery", () => this.#choose("gallery")),
      last?.showable && last.outcome?.label && row("download", "Save the last photo", () => save(last)),
      row("video", "Webcam", () => this.#webcam.openSetup()),
      row("erase", "Forget my dice", forgetDice),
    ];
  }

  open() {
    if (!this.#points) this.#choose("camera");
    else if (this.#finder.on && !this.#finder.resting) this.#finder.shutter();
    else this.#finder.start();
  }

  /**
   * @param {"camera" | "gallery"} source
   * @param {{retake: boolean}} [options]
   */
  #choose(source, options) {
    this.#photos.prepare(options);
    this.#inputs[source].click();
  }

  /** @param {Shot} shot */
  #pending({ url, showable, outcome }) {
    const { question } = this.#photos;
    const shown = (showable && url) || null;
    if (question && outcome)
      return photoView(shown, outcome, this.#asking.marks(this.#due), {
        whole: question.can_add && question.kind !== "choose",
      });
    return html`<div class="reading">
      ${shown && h("img", { src: shown, alt: "" })}
      <p role="status">${this.isUnsent ? "Waiting to send the photo…" : "Reading the dice…"}</p>
    </div>`;
  }

  /**
   * @param {Shot} shot
   * @param {Marks} marks
   */
  #entered({ url, showable, outcome }, marks) {
    if (!outcome) return null;
    const values = outcome.dice.map(({ value, used }) => (used ? value : null));
    const retake = () => this.#choose("camera", { retake: true });
    const corner = this.#photos.canRetake && button("Retake", retake, { icon: "camera", look: "retake" });
    return photoView((showable && url) || null, outcome, keepMarks(values, this.#client.state.dice, marks), {
      corner,
    });
  }
}

/**
 * Its name is its label, as `pipsight check` reads it.
 * @param {Shot} shot
 */
function save({ url = "", outcome }) {
  const href = URL.createObjectURL(fromDataUrl(url));
  element("a", { href, download: `pipsight-${outcome?.photo.slice(0, 6)}_${outcome?.label}.jpg` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

function forgetDice() {
  request("DELETE", "api/learned-dice").then(
    () => toast("Pipsight has forgotten what your dice look like. It learns them again as you play."),
    (error) => toast(error.message),
  );
}
