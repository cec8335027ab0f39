// Every way of showing Pipsight the dice, as the game page sees them.

import { Camera } from "../camera/camera.js";
import { webcamPanel } from "../camera/panel.js";
import { openSetup } from "../camera/setup.js";
import { Webcam } from "../camera/webcam.js";
import { blobOf, request } from "../lib/api.js";
import { button, sideButton, warning } from "../lib/controls.js";
import { element, h, html } from "../lib/dom.js";
import { meaning, tr } from "../lib/language.js";
import { pageData } from "../lib/page-data.js";
import { confirmSheet } from "../lib/sheet.js";
import { toast } from "../lib/toast.js";
import { PhotoFlow } from "./flow.js";
import { keepMarks } from "./outlines.js";
import { photoView } from "./picture.js";
import { Asking } from "./question.js";
import { Viewfinder } from "./viewfinder.js";

/** @import { GameClient } from "../game/client.js" */
/** @import { Row } from "../game/menu.js" */
/** @import { ThrowDraft } from "../game/throw-draft.js" */
/** @import { Shot } from "./flow.js" */
/** @import { Marks } from "./outlines.js" */

// Android offers no gallery from an input with `capture`, and no camera from one without.
const FILE = { type: "file", accept: "image/*", hidden: true };
/** @type {Record<string, string>} */
const LEAVE_IT = { same: tr("Same throw: leave it"), stale: tr("Already entered: leave it") };
const PROP_IT_UP = tr(meaning("stand the phone or the laptop where it sees the dice", "Prop it up"));

export class ThrowInput {
  #client;
  #asking;
  #hasCamera = Camera.allowed;
  /** Once a photo has been taken instead, the live camera's trouble has been understood. */
  #troubleIsOld = false;
  #inputs = {
    camera: element("input", { ...FILE, id: "camera-input", capture: "environment" }),
    gallery: element("input", { ...FILE, id: "gallery-input" }),
  };

  /**
   * @param {GameClient} client
   * @param {ThrowDraft} draft
   * @param {() => void} drawPicture Redraws only `picture`, for outlines that change many times a second.
   */
  constructor(client, draft, drawPicture) {
    this.#client = client;
    this.photos = new PhotoFlow(client, draft);
    this.finder = new Viewfinder(client, draft, this.photos, drawPicture);
    this.webcam = new Webcam(client, drawPicture);
    this.#asking = new Asking(
      client,
      () => this.photos.question,
      (answer) => this.photos.answer(answer),
    );
    for (const input of Object.values(this.#inputs)) {
      document.body.append(input);
      input.addEventListener("change", () => {
        this.#troubleIsOld = !this.finder.camera.on;
        if (input.files?.[0]) this.photos.take(input.files[0]);
        input.value = "";
      });
    }
    Camera.list().then((cameras) => {
      this.#hasCamera = cameras.length > 0;
      if (Camera.allowed) client.notify();
    });
  }

  get asking() {
    return Boolean(this.#shot);
  }

  /** A question that the game's end overtook gives way to the finish, and comes back with an undo. */
  get #shot() {
    const { shot, question } = this.photos;
    return this.#client.state.finished && question && question.kind !== "not-now" ? null : shot;
  }

  get live() {
    return this.finder.showing || this.webcam.active;
  }

  get pictured() {
    return Boolean(this.photos.entered) && !this.finder.showing;
  }

  /** Whether the last picture's dice were taken for kept by their faces alone. */
  get keptOnTrust() {
    return Boolean(this.photos.entered?.outcome?.dice.some(({ aside, moved }) => aside && moved !== false));
  }

  /** Whether a box is due, and the next person may have thrown all the same. Their throw then asks for it. */
  get mayThrowEarly() {
    return this.#client.canMove && this.#client.state.may_throw_early && !this.webcam.active;
  }

  /** The viewfinder is the main way in, wherever a camera is allowed and is not the table's webcam. */
  get #points() {
    const { on, trouble } = this.finder.camera;
    return this.#hasCamera && !this.webcam.active && (on || !trouble);
  }

  get #mayProp() {
    const { state, deleted } = this.#client;
    const free = this.#hasCamera && !this.webcam.lent.on && !this.webcam.working;
    return free && pageData().game.uses_dice && !state.finished && !deleted;
  }

  /** @param {Marks} marks */
  picture(marks) {
    const { camera, showing } = this.finder;
    const [shot, entered] = [this.#shot, this.photos.entered];
    return [
      webcamPanel(this.webcam, this.#openWebcam),
      this.#mayProp && !showing && !shot && !entered && this.#invitation(),
      !camera.on &&
        camera.trouble &&
        !this.#troubleIsOld &&
        h(
          "div",
          { role: "status" },
          warning(camera.trouble, () => camera.stop()),
        ),
      shot
        ? this.#pending(shot)
        : showing
          ? this.finder.view(marks)
          : entered && this.#entered(entered, marks),
    ];
  }

  controls() {
    const { shot, question } = this.photos;
    const lookAgain = () => this.photos.hold(null);
    const discard = () => {
      if (!shot?.taken) this.finder.flags.add("dismissed");
      this.photos.hold(null);
    };
    const leaveIt = LEAVE_IT[question?.kind ?? ""];
    const wide = { icon: "camera", look: "large grow" };
    const anotherTry =
      !shot?.taken && this.finder.camera.on
        ? button(tr("Look again"), lookAgain, wide)
        : [
            button(tr(meaning("a photo", "Retake")), () => this.#choose("camera"), wide),
            sideButton("gallery", tr(meaning("the phone's photos", "Gallery")), () =>
              this.#choose("gallery"),
            ),
          ];
    const addPhoto = () => {
      this.photos.prepareAnother();
      this.#inputs.camera.click();
    };
    const look = question?.likely ? "" : "primary large";
    const another =
      shot?.taken &&
      question?.can_add &&
      question.dice.length > 0 &&
      button(tr("Add another photo"), addPhoto, { icon: "plus", look });
    return [
      this.#asking.view({ roomy: true, last: leaveIt ? button(leaveIt, discard) : another }),
      html`<div class="dock-row">${sideButton("trash", tr(meaning("a photo", "Discard")), discard)}${question && anotherTry}</div>`,
    ];
  }

  button() {
    const live = this.finder.camera.on
      ? tr(meaning("button: read the dice now", "Read"))
      : tr(meaning("button: point the camera at the dice", "Point"));
    return button(this.#points ? live : tr("Photo"), () => this.open(), {
      icon: "camera",
      look: `large grow ${this.live ? "" : "primary"}`,
    });
  }

  /** @param {Row} row */
  photoRows(row) {
    const due = (this.#client.canMove && this.#client.state.waits_for) || this.mayThrowEarly;
    return [
      due && this.#points && row("camera", tr("Take a photo"), () => this.#choose("camera")),
      due && row("gallery", tr(meaning("the phone's photos", "Gallery")), () => this.#choose("gallery")),
      this.#mayProp && row("video", PROP_IT_UP, this.#propUp),
    ];
  }

  /** @param {Row} row */
  cameraRows(row) {
    const { last } = this.photos;
    return [
      last?.showable && last.outcome?.label && row("download", tr("Save the last photo"), () => save(last)),
      row("video", tr("Webcam"), this.#openWebcam),
      row("erase", tr("Forget my dice"), forgetDice),
    ];
  }

  open() {
    this.#troubleIsOld &&= !this.#points;
    if (this.#points) this.finder.press();
    else this.#choose("camera");
  }

  #openWebcam = () => openSetup(this.webcam, this.#propUp);

  #propUp = () => {
    this.finder.camera.stop();
    this.webcam.propUp();
  };

  /** It stands where the dice will: until the first throw, and once the webcam that saw the last one is off. */
  #invitation() {
    const made = this.#client.state.moves.filter(({ source }) => source !== "computer");
    if (made.length && made.findLast(({ kind }) => kind === "roll")?.source !== "camera") return null;
    const label = html`<span>${PROP_IT_UP}<small>${tr("The camera keeps the score, hands free.")}</small></span>`;
    return button(label, this.#propUp, { icon: "video", look: "prop-it-up", "data-key": "prop" });
  }

  /**
   * @param {"camera" | "gallery"} source
   * @param {number} [replaces]
   */
  #choose(source, replaces) {
    this.photos.prepare(replaces);
    this.#inputs[source].click();
  }

  /** @param {Shot} shot */
  #pending(shot) {
    const { outcome, showable, url, answer } = shot;
    const unsent = answer ? tr("Waiting to send your answer…") : tr("Waiting to send the photo…");
    if (!outcome?.question || !this.photos.question)
      return html`<div class="reading">
        ${showable && html`<img src=${url} alt="" />`}
        <p role="status">${this.photos.isUnsent ? unsent : tr("Reading the dice…")}</p>
      </div>`;
    const whole = outcome.question.can_add && outcome.question.kind !== "kept";
    const corner =
      this.finder.mayYetSettle && h("div", { class: "still-looking", ref: this.finder.camera.mount });
    return photoView(shot, outcome, this.#asking.marks(), { whole, corner });
  }

  /**
   * @param {Shot} shot
   * @param {Marks} marks
   */
  #entered({ outcome, ...file }, marks) {
    const { dice, version, finished } = this.#client.state;
    if (!outcome || finished) return null;
    const values = outcome.dice.map(({ value, used }) => (used ? value : null));
    const retake = button(tr(meaning("a photo", "Retake")), () => this.#choose("camera", version), {
      icon: "camera",
      look: "retake",
    });
    return [
      photoView(file, outcome, keepMarks(values, dice, marks), {
        corner: outcome.entered_at === version && retake,
      }),
      outcome.hint && h("p", { class: "notice small" }, outcome.hint),
    ];
  }
}

/**
 * Its name is its label, as `pipsight check` reads it.
 * @param {Shot} shot
 */
function save({ url = "", outcome }) {
  const href = URL.createObjectURL(blobOf(url));
  const link = element("a", {
    href,
    download: `pipsight-${outcome?.photo.slice(0, 6)}_${outcome?.label}.jpg`,
  });
  // The phone app's shell hears only of a link that is in the page.
  document.body.appendChild(link).click();
  link.remove();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

async function forgetDice() {
  const consequence = tr(
    "Pipsight may ask about them more often, until it has learned them again. No score changes.",
  );
  if (
    !(await confirmSheet(
      tr("Forget what your dice look like?"),
      consequence,
      tr(meaning("the dice", "Forget them")),
    ))
  )
    return;
  request("DELETE", "api/learned-dice").then(
    () => toast(tr("Pipsight has forgotten what your dice look like. It learns them again as you play.")),
    (error) => toast(error.message),
  );
}
