import { button, iconButton } from "../lib/controls.js";
import { element as make, h, redraw } from "../lib/dom.js";
import { say } from "../lib/speech.js";
import { recall, remember } from "../lib/storage.js";
import { shortcutsAreOn } from "../sheets/settings.js";
import { OwnCamera } from "./own-camera.js";
import { Preview } from "./preview.js";
import { QuestionView } from "./question.js";
import { Remote } from "./remote.js";
import { openSetup } from "./setup.js";

const ACTIVITIES = { waiting: "Waiting", moving: "Moving", read: "Read" };

/** Fills the game page's slot for the webcam. */
export function mount(element, table) {
  const panel = new Panel(element, table);
  return { open: () => panel.openSetup(), active: () => panel.active };
}

class Panel {
  #element;
  #table;
  #own = new OwnCamera(() => this.#draw());
  #preview = new Preview(this.#own.video);
  #remote;
  #question;
  #activity = make("span", { class: "camera-activity grow" });
  #buttons = make("div", { class: "camera-buttons" });
  #notices = make("div", { class: "camera-notices", role: "status" });
  #asking = make("div", { class: "camera-asking", "aria-live": "polite" });
  #drawn = "";
  #wasActive = false;

  constructor(element, table) {
    this.#element = element;
    this.#table = table;
    this.#remote = new Remote(table, (before) => this.#follow(before));
    this.#question = new QuestionView(this.#remote, () => redraw(this.#asking, this.#question.view()));
    element.className = "camera";
    element.setAttribute("aria-label", "Webcam");
    const bar = make("div", { class: "camera-bar" }, this.#activity, this.#buttons);
    element.append(this.#asking, this.#preview.element, this.#notices, bar);
    // Focus left on a clicked button would take the space bar, which is for the game's own choice.
    element.addEventListener("click", (event) => event.detail > 0 && document.activeElement?.blur());
    table.onNewVersion((state, before) => state.finished !== before.finished && this.#draw());
    addEventListener("keydown", (event) => !element.hidden && this.#press(event));
    if (OwnCamera.wasOn && !table.state.finished) this.#own.start();
  }

  get active() {
    const { source, problem, paused } = this.#remote.status;
    return Boolean(source) && this.#remote.followsThisGame && !problem && !paused;
  }

  openSetup() {
    const setShown = (shown) => {
      remember("camera-picture", shown);
      this.#draw();
    };
    const markArea = () =>
      this.#mark((area) => {
        this.#mark(null);
        this.#remote.setArea(area);
      });
    const picture = { shown: () => recall("camera-picture", true), setShown, markArea };
    openSetup({ remote: this.#remote, own: this.#own, picture });
  }

  #mark(onMarked) {
    this.#preview.mark(onMarked);
    this.#draw();
  }

  #follow(before) {
    const { question, status } = this.#remote;
    this.#draw();
    if (question && question.text !== before.question?.text) {
      say(question.text);
      this.#asking.scrollIntoView({ block: "nearest" });
    }
    if (status.problem && before.source && !before.problem) say("The camera has stopped.");
    if (this.active !== this.#wasActive) {
      this.#wasActive = this.active;
      this.#table.notify();
    }
  }

  #press(event) {
    const typing = event.target.matches("input, select") || document.querySelector("dialog[open]");
    if (typing || event.repeat || event.ctrlKey || event.metaKey || event.altKey || !shortcutsAreOn()) return;
    const remote = this.#remote;
    const action = {
      c: () => remote.togglePause(),
      t: remote.followsThisGame && remote.status.take_back && (() => remote.takeBack()),
      y: remote.question?.options.length && (() => remote.answer({ option: 0 })),
      n: remote.question && (() => remote.answer({ dismiss: true })),
    }[event.key.toLowerCase()];
    if (!action) return;
    event.preventDefault();
    action();
  }

  #draw() {
    const { status, followsThisGame } = this.#remote;
    const own = this.#own;
    const over = this.#table.state.finished && !(followsThisGame && status.take_back) && !own.wanted;
    const ownTrouble = own.trouble;
    this.#element.hidden = over || !(status.source || own.wanted || ownTrouble || this.#remote.question);
    this.#preview.show(this.#element.hidden ? null : this.#pictureSource(), status);

    const word = this.#word();
    this.#activity.textContent = word;
    this.#activity.dataset.activity = word.toLowerCase();

    // Outlines change many times a second, and a button that is redrawn under a finger loses the tap.
    const { dice, activity, ...controls } = status;
    const wanted = JSON.stringify([controls, ownTrouble, this.#preview.marking]);
    if (wanted === this.#drawn) return;
    this.#drawn = wanted;
    redraw(this.#buttons, this.#buttonRow());
    redraw(this.#notices, this.#noticeRow());
    redraw(this.#asking, this.#question.view());
  }

  #pictureSource() {
    const { source, problem, activity, paused } = this.#remote.status;
    if (!recall("camera-picture", true) && !this.#preview.marking) return null;
    if (this.#own.running) return "video";
    return source && !problem && (activity || paused) ? "server" : null;
  }

  #word() {
    const { source, problem, paused, activity, question } = this.#remote.status;
    if (problem || this.#own.trouble || !(source || this.#own.wanted)) return "No picture";
    if (paused) return "Paused";
    return question && activity !== "moving" ? "Held" : (ACTIVITIES[activity] ?? "Starting");
  }

  #buttonRow() {
    const remote = this.#remote;
    const { source, paused, take_back: takeBack } = remote.status;
    const canTakeBack = remote.followsThisGame && Boolean(takeBack);
    return [
      source &&
        button("Take back", () => remote.takeBack(), { look: "quiet", icon: "undo", disabled: !canTakeBack }),
      source &&
        iconButton(
          paused ? "play" : "pause",
          paused ? "Resume the camera" : "Pause the camera",
          () => remote.togglePause(),
          { "data-key": "pause" },
        ),
      iconButton("settings", "Webcam settings", () => this.openSetup()),
    ];
  }

  #noticeRow() {
    const remote = this.#remote;
    const notice = (look, text, ...more) =>
      h("div", { class: ["notice row spread", look] }, h("span", { class: "grow" }, text), more);
    const trouble = this.#own.trouble ?? remote.status.problem;
    if (trouble) return notice("warning", trouble);
    if (this.#preview.marking)
      return notice(
        null,
        "Drag across the part where dice count.",
        button("Cancel", () => this.#mark(null)),
      );
    if (!remote.status.source || remote.followsThisGame) return null;
    return notice(
      null,
      "The camera is not keeping this game's score.",
      button("Use it here", () => remote.followThisGame()),
    );
  }
}
