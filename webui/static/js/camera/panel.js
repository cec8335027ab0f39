import { button, iconButton } from "../lib/controls.js";
import { element, h, html, redraw } from "../lib/dom.js";
import { pageData } from "../lib/page-data.js";
import { say } from "../lib/speech.js";
import { recall, remember } from "../lib/storage.js";
import { Asking } from "../photo/question.js";
import { shortcutsAreOn } from "../sheets/settings.js";
import { OwnCamera } from "./own-camera.js";
import { Preview } from "./preview.js";
import { Remote } from "./remote.js";
import { openSetup } from "./setup.js";

/** @import { GameClient } from "../game/client.js" */
/** @import { View } from "../lib/dom.js" */
/** @import { Box, CameraStatus } from "../photo/shapes.js" */

const ACTIVITIES = { waiting: "Waiting", moving: "Moving", read: "Read" };

/** The webcam on the game page. Its outlines change many times a second, so it draws itself apart from the page. */
export class Webcam {
  element = element("section", { id: "camera", class: "camera", "aria-label": "Webcam", hidden: true });
  #client;
  #remote;
  #own;
  #asking;
  #beforeLending;
  #marking = false;
  /** @type {string[]} */
  #dismissed = [];
  #layout = "";

  /**
   * @param {GameClient} client
   * @param {() => void} beforeLending Frees this device's camera of any other use.
   */
  constructor(client, beforeLending) {
    this.#beforeLending = beforeLending;
    this.#client = client;
    this.#remote = new Remote(client, (before) => this.#follow(before));
    this.#own = new OwnCamera(this.#remote.path, () => this.#draw());
    this.#asking = new Asking(
      (answer) => this.#remote.send("/answer", answer),
      () => this.#draw(),
    );
    // Focus left on a clicked button would take the space bar, which is for the game's own choice.
    this.element.addEventListener("click", ({ detail }) => {
      if (detail > 0 && document.activeElement instanceof HTMLElement) document.activeElement.blur();
    });
    client.onNewVersion(() => this.#draw());
    addEventListener("keydown", (event) => !this.element.hidden && this.#press(event));
    const hasDiceToWatch = pageData().game.uses_dice && !client.state.finished;
    if (OwnCamera.wasOn && hasDiceToWatch) queueMicrotask(() => this.#own.start());
  }

  get active() {
    const { source, problem, paused } = this.#remote.status;
    return Boolean(source) && this.#remote.followsThisGame && !problem && !paused;
  }

  openSetup() {
    const setShown = (/** @type {boolean} */ shown) => {
      remember("camera-picture", shown);
      this.#draw();
    };
    const picture = { shown: this.#pictureIsWanted, setShown, markArea: () => this.#mark(true) };
    openSetup(this.#remote, this.#own, picture, this.#beforeLending);
  }

  get #pictureIsWanted() {
    return Boolean(recall("camera-picture") ?? true);
  }

  /** @param {boolean} marking */
  #mark(marking) {
    this.#marking = marking;
    this.#draw();
  }

  /** @param {CameraStatus} before */
  #follow(before) {
    const { question, problem } = this.#remote.status;
    this.#asking.follow(question);
    this.#draw();
    if (question && question.text !== before.question?.text) say(question.text);
    if (problem && before.source && !before.problem) say("The camera has stopped.");
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const typing =
      /** @type {Element} */ (event.target).matches("input, select") ||
      document.querySelector("dialog[open]");
    if (typing || event.repeat || event.ctrlKey || event.metaKey || event.altKey || !shortcutsAreOn()) return;
    const { question, take_back: takeBack } = this.#remote.status;
    const action = {
      c: () => this.#remote.togglePause(),
      t: takeBack && (() => this.#remote.takeBack()),
      y: question?.likely && (() => this.#asking.answer({ option: 0 })),
      n: question && (() => this.#asking.answer({ dismiss: true })),
    }[event.key.toLowerCase()];
    if (!action) return;
    event.preventDefault();
    action();
  }

  #draw() {
    const { status, path } = this.#remote;
    const own = this.#own;
    const notices = this.#notices();
    const over = this.#client.state.finished && !status.take_back && !own.wanted;
    const working = own.wanted || (status.source && !status.problem && this.#remote.followsThisGame);
    this.element.hidden = over || !(working || notices.length || status.question);
    const served = status.source && !status.problem && (status.activity || status.paused);
    const pictured =
      !this.element.hidden && (this.#pictureIsWanted || this.#marking) && (own.device.running || served);
    const onMarked = (/** @type {Box} */ area) => {
      this.#mark(false);
      this.#remote.send("", { area });
    };
    const video = own.device.running ? own.device.video : null;
    redraw(
      this.element,
      html`<div class="camera-view">
        ${pictured && h(Preview, { status, path, video, onMarked: this.#marking ? onMarked : null })}${this.#bar()}
      </div>`,
      html`<div class="camera-asking" aria-live="polite">${this.#question()}</div>`,
      html`<div class="camera-notices" role="status">${notices}</div>`,
    );
    this.element.classList.toggle("holding", Boolean(status.question));
    const layout = `${this.active} ${this.element.hidden} ${status.question?.id}`;
    if (layout === this.#layout) return;
    this.#layout = layout;
    queueMicrotask(() => this.#client.notify());
  }

  #question() {
    const { held = 0, question } = this.#remote.status;
    const last = [
      button("Not a throw", () => this.#asking.answer({ dismiss: true })),
      held > 1 &&
        h("p", { class: "small soft" }, held > 2 ? `${held - 1} more throws wait.` : "One more throw waits."),
    ];
    return question && this.#asking.view(this.#client.state.waits_for?.count, { last });
  }

  #bar() {
    const { source, problem, paused, activity, question, take_back: takeBack } = this.#remote.status;
    let word = question && activity !== "moving" ? "Held" : activity ? ACTIVITIES[activity] : "Starting";
    if (paused) word = "Paused";
    if (problem || this.#own.trouble || !(source || this.#own.wanted)) word = "No picture";
    const pause = paused ? ["play", "Resume the camera"] : ["pause", "Pause the camera"];
    return html`<div class="camera-bar">
      <span class="camera-activity grow" data-activity=${word.toLowerCase()}>${word}</span>
      ${source && button("Take back", () => this.#remote.takeBack(), { look: "quiet", icon: "undo", disabled: !takeBack })}
      ${source && iconButton(pause[0], pause[1], () => this.#remote.togglePause(), { "data-key": "pause" })}
      ${iconButton("settings", "Webcam settings", () => this.openSetup())}
    </div>`;
  }

  /** One that was dismissed stays away until its cause has gone and come again. */
  #notices() {
    const { source, problem, warning, held_in: heldIn } = this.#remote.status;
    const elsewhere = source && !this.#remote.followsThisGame && !this.#own.wanted;
    /** @type {[string | null | false | undefined, string, View?][]} */
    const all = [
      [this.#own.trouble ?? problem ?? warning, "warning"],
      [
        heldIn && "Throws still wait for an answer in an earlier game.",
        "warning",
        h("a", { class: "button", href: `games/${heldIn}` }, "Open it"),
      ],
      [
        elsewhere && "The camera is not keeping this game's score.",
        "",
        button("Use it here", () => this.#remote.followThisGame()),
      ],
      [this.#marking && "Drag across the part where dice count.", ""],
    ];
    this.#dismissed = this.#dismissed.filter((text) => all.some(([shown]) => shown === text));
    return all.flatMap(([text, look, action]) => {
      if (!text || this.#dismissed.includes(text)) return [];
      const dismiss = () => {
        this.#dismissed.push(text);
        this.#mark(false);
      };
      return html`<div class=${["notice row spread", look]} key=${text}>
        <span class="grow">${text}</span>${action}${iconButton("close", "Dismiss", dismiss)}
      </div>`;
    });
  }
}
