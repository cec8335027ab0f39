// Every way of showing Pipsight the dice, as the game page sees them.

import { mount as mountCamera } from "../camera/panel.js";
import { button, listRow } from "../lib/controls.js";
import { element, h } from "../lib/dom.js";
import { PhotoFlow } from "./flow.js";
import { photoDock, photoInProgress } from "./question.js";
import { photoView } from "./view.js";

export class ThrowInput {
  #table;
  #photos;
  #camera;
  #slot = element("section", { id: "camera", hidden: true });

  constructor(table, draft) {
    // Android offers no gallery from an input with `capture`, and no camera from one without.
    const file = { type: "file", accept: "image/*", hidden: true };
    const inputs = {
      camera: element("input", { ...file, id: "camera-input", capture: "environment" }),
      gallery: element("input", { ...file, id: "gallery-input" }),
    };
    document.body.append(inputs.camera, inputs.gallery);
    this.#table = table;
    this.#photos = new PhotoFlow(table, draft, inputs);
    this.#camera = mountCamera(this.#slot, table);
  }

  get asking() {
    return this.#photos.inProgress;
  }

  get live() {
    return this.#camera.active();
  }

  get pictured() {
    return Boolean(this.#photos.entered);
  }

  get isUnsent() {
    return this.#photos.isUnsent;
  }

  #adopt = (holder) => void holder?.append(this.#slot);

  picture(marks) {
    const shot = !this.#table.state.finished && this.#photos.entered;
    return [
      h("div", { style: { display: "contents" }, ref: this.#adopt }),
      this.asking && photoInProgress({ photos: this.#photos, table: this.#table }),
      shot && this.#enteredPhoto(shot, marks),
      shot?.hint && h("p", { class: "notice small" }, shot.hint),
    ];
  }

  controls() {
    return photoDock({ photos: this.#photos, table: this.#table });
  }

  button() {
    return button("Photo", () => this.open(), {
      icon: "camera",
      look: this.live ? "grow" : "primary large grow",
    });
  }

  menuRows(close) {
    const row = (icon, label, action) =>
      listRow(icon, label, () => {
        close();
        action();
      });
    return [
      this.#table.canMove &&
        this.#table.state.waits_for &&
        row("gallery", "Gallery", () => this.#photos.open("gallery")),
      row("video", "Webcam", () => this.#camera.open()),
    ];
  }

  open() {
    this.#photos.open("camera");
  }

  #enteredPhoto(shot, { kept, advised, mend }) {
    const marks = placesInPhoto(shot.dice, this.#table.state.dice).map((place, index) => {
      const { value, used, aside } = shot.dice[index];
      if (!used && !aside) return { look: "unused", word: "out" };
      const onclick = used ? () => mend(value) : null;
      if (kept.includes(place)) return { look: "keep", icon: "check", onclick };
      return !kept.length && advised.includes(place) ? { look: "keep", icon: "star", onclick } : { onclick };
    });
    const retake =
      this.#photos.canRetake &&
      button("Retake", () => this.#photos.open("camera", { retake: true }), {
        icon: "camera",
        look: "retake",
      });
    return photoView(shot.url, shot, marks, { corner: retake });
  }
}

// Of equal dice the photo's take the last places, which leaves the first to those kept out of the picture.
function placesInPhoto(found, lying) {
  const free = [...lying];
  return found.map(({ value, used, aside }) => {
    const place = used || aside ? free.lastIndexOf(value) : -1;
    if (place >= 0) free[place] = null;
    return place;
  });
}
