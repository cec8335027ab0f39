import { isPassing } from "../game/outbox.js";
import { get, post, request } from "../lib/api.js";
import { meaning, tr } from "../lib/language.js";
import { pageData } from "../lib/page-data.js";
import { say } from "../lib/speech.js";
import { recall, remember } from "../lib/storage.js";
import { toast } from "../lib/toast.js";
import { Asking } from "../photo/question.js";
import { sayHint } from "./aiming.js";
import { watchBattery } from "./battery.js";
import { lentCamera, wasLent } from "./lent.js";

/** @import { GameClient } from "../game/client.js" */
/** @import { Answer, CameraStatus } from "../lib/state.js" */

export const KNOCKED = tr("The camera has been knocked.");
export const PAUSED = tr(meaning("what the webcam is doing", "Paused"));
const [STOPPED, BACK] = [tr("The camera has stopped."), tr("The camera is back.")];
const RETRY_MS = 1500;

/** A laptop is near enough, and has room for the whole page. */
export const largeIsWanted = () => Boolean(recall("camera-large") ?? matchMedia("(pointer: coarse)").matches);

/** This game's webcam, as the page knows it. */
export class Webcam {
  /** @type {Pick<CameraStatus, "source" | "dice" | "question"> & Partial<CameraStatus>} */
  status = { source: null, dice: [], question: null };
  /** Whether a drag across the picture marks the throwing area. */
  marking = false;
  /** @type {string[]} The notices that were dismissed. */
  dismissed = [];
  /** @type {string | null} A warning about this device's. */
  battery = null;
  #aimsHere = false;
  #unanswered = false;
  #stopped = false;
  #wasTroubled = false;
  #large = largeIsWanted();
  #drawPicture;

  /**
   * @param {GameClient} client
   * @param {() => void} drawPicture Redraws less than the whole page, for outlines that change many times a second.
   */
  constructor(client, drawPicture) {
    this.client = client;
    this.path = `${client.path}/camera`;
    this.#drawPicture = drawPicture;
    this.lent = lentCamera(this.path, {
      onChange: () => this.#lentChanged(),
      settings: () => ({ area: recall("camera-area"), ...(this.#aimsHere && { aiming: true }) }),
      isAiming: () => this.aiming,
    });
    // An undo or an answer may reopen a game that was over when its page was opened.
    client.subscribe(({ finished }) => {
      const mayBeThrown = pageData().game.uses_dice && (!finished || this.status.question);
      if (mayBeThrown && !this.lent.on && wasLent()) this.lent.start();
    });
    watchBattery((warning) => {
      if (warning === this.battery) return;
      this.battery = warning;
      if (warning && this.lent.on) say(warning);
      client.notify();
    });
    // Whoever came to tap something has gone back to the dice.
    client.onNewVersion(({ last, version }) => {
      if (last?.source === "camera" && last.entry === version && !this.#large)
        this.showLarge(largeIsWanted());
    });
    this.asking = new Asking(
      client,
      () => (this.answerWaits ? null : this.status.question),
      (answer) => this.#answer(answer),
    );
    this.#sendAnswer();
    client.on("camera", (status) => this.#accept(status));
    // A server that was restarted, or has taken the game from the bin, has no camera event to send.
    let wasInTouch = false;
    client.subscribe(() => {
      const inTouch = client.inTouch && !client.deleted;
      if (inTouch && !wasInTouch) this.#refresh();
      if (wasInTouch && !inTouch && this.lent.on) this.#sayIfStopped(true);
      wasInTouch = inTouch;
    });
  }

  /** Whether an answer is kept on this phone for want of a network. Its question takes no other. */
  get answerWaits() {
    return Boolean(this.#keptAnswer) && (this.#unanswered || !this.client.inTouch);
  }

  /** @returns {(Answer & {question?: string}) | null} */
  get #keptAnswer() {
    return recall(`camera-answer.${this.client.state.id}`);
  }

  /** Whether a camera with a picture is trained on this game. */
  get working() {
    return Boolean(this.status.source) && !this.status.problem && this.status.game === this.client.state.id;
  }

  get active() {
    return this.working && !this.status.paused;
  }

  /** Whether this page shows the screen for aiming. */
  get aiming() {
    if (this.client.state.finished) return false;
    return this.lent.on
      ? this.#aimsHere || Boolean(this.status.aiming)
      : this.#aimsHere && Boolean(this.status.aiming);
  }

  /** Whether this page shows the game in large type. */
  get large() {
    const { state, deleted } = this.client;
    const isOver = state.finished && !this.status.question;
    return this.#large && this.lent.on && !this.marking && !isOver && !deleted;
  }

  /** Call this inside a tap, in which an iPhone grants its camera and its voice. */
  propUp() {
    this.#aimsHere = true;
    this.lent.start();
    sayHint("no-die");
  }

  /** @param {boolean} aiming */
  aim(aiming) {
    this.#aimsHere = aiming;
    this.#large = largeIsWanted();
    this.mark(false);
    if (this.lent.on && this.battery && !aiming) say(this.battery);
    return this.send("", { aiming, paused: false });
  }

  /** @param {boolean} large */
  showLarge(large) {
    this.#large = large;
    this.client.notify();
  }

  /** What can be done just now, by the key that does it. */
  get keys() {
    const { source, paused, question, take_back: version } = this.status;
    return {
      c: source && (() => this.send("", { paused: !paused })),
      t: version && (() => this.send("/take-back", { version })),
      y: question?.likely && (() => this.asking.answer({ option: 0 })),
      n: question && (() => this.asking.answer({ dismiss: true })),
    };
  }

  /** @param {boolean} marking */
  mark(marking) {
    this.marking = marking;
    this.client.notify();
  }

  /**
   * @param {string} route
   * @param {object} [body]
   */
  async send(route, body, method = "POST") {
    await request(method, this.path + route, body).catch((error) => toast(error.message));
    await this.#refresh();
  }

  /** @param {Answer & {question?: string}} answer */
  #answer(answer) {
    const kept = this.#keptAnswer;
    if (!answer.question || JSON.stringify(answer) === JSON.stringify(kept)) return;
    // A question that has gone was answered, though the reply may still be on its way.
    if (kept?.question === answer.question)
      return toast(tr("Still sending the last answer, so that tap was not counted."));
    remember(`camera-answer.${this.client.state.id}`, answer);
    this.client.notify();
    this.#sendAnswer();
  }

  /** It names its question, so it counts once however often it is sent, and never for another. */
  async #sendAnswer() {
    const answer = this.#keptAnswer;
    if (!answer) return;
    const isKept = () => this.#keptAnswer?.question === answer.question;
    while (isKept()) {
      const error = await post(`${this.path}/answer`, answer).then(
        () => null,
        (error) => error,
      );
      this.#unanswered = isPassing(error);
      if (this.#unanswered) {
        this.client.notify();
        await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
        continue;
      }
      if (error) toast(error.message);
      if (isKept()) remember(`camera-answer.${this.client.state.id}`, null);
    }
    await this.#refresh();
    this.client.notify();
  }

  async #refresh() {
    const before = this.status;
    const status = await get(this.path).catch(() => null);
    // An event that came meanwhile may be the newer, and if it is not, another will follow.
    if (status && this.status === before) this.#accept(status);
  }

  /** @param {CameraStatus} status */
  #accept(status) {
    const before = this.status;
    this.status = status;
    if ((status.activity || status.aim) && !this.#wasTroubled) this.#sayIfStopped(false);
    const [was, is] = [before, status].map(({ dice, readable, ...rest }) => JSON.stringify(rest));
    if (is === was) return this.#drawPicture();
    // A restarted server knows no camera, which is not to say that anyone ended the aiming or cleared the area.
    if (!this.lent.on || status.source === "browser") {
      if (before.aiming && !status.aiming) this.#aimsHere = false;
      // The area belongs to this device's camera, and goes with it to the next game.
      if (this.lent.on && before.source === "browser" && String(status.area) !== String(before.area))
        remember("camera-area", status.area);
    }
    this.client.notify();
    if (this.aiming && status.aim && status.aim !== (before.aim ?? "no-die")) sayHint(status.aim);
    if (status.knocked && !before.knocked) say(KNOCKED);
    if (status.paused && !before.paused) say(PAUSED);
    // Whoever throws on has not heard it.
    const isNews = status.question?.text !== before.question?.text || status.held > (before.held ?? 0);
    if (status.question && isNews) say(status.question.text);
    if (status.problem && before.source && !before.problem) this.#sayIfStopped(true);
  }

  /** On a network that is cut in silence, a frame fails long before the stream does. */
  #lentChanged() {
    const troubled = this.lent.on && Boolean(this.lent.trouble);
    if (this.lent.on && troubled !== this.#wasTroubled) this.#sayIfStopped(troubled);
    this.#wasTroubled = troubled;
    this.client.notify();
  }

  /**
   * Nobody sees a notice come or go from three metres.
   * @param {boolean} stopped
   */
  #sayIfStopped(stopped) {
    if (stopped !== this.#stopped) say(stopped ? STOPPED : BACK);
    this.#stopped = stopped;
  }
}
