import { Camera } from "../camera/camera.js";
import { post, randomId } from "../lib/api.js";
import { button } from "../lib/controls.js";
import { ascending } from "../lib/dice.js";
import { icon } from "../lib/dom.js";
import { shell } from "../lib/host.js";
import { meaning, plural, tr } from "../lib/language.js";
import { pageData } from "../lib/page-data.js";
import { playSound } from "../lib/sound.js";
import { thisTab } from "../lib/storage.js";
import { toast } from "../lib/toast.js";
import { keepMarks } from "./outlines.js";
import { liveView } from "./picture.js";
import { jpegOf } from "./shrink.js";
import { Slots } from "./slots.js";

/** @import { GameClient } from "../game/client.js" */
/** @import { ThrowDraft } from "../game/throw-draft.js" */
/** @import { PhotoFlow } from "./flow.js" */
/** @import { Sight } from "../lib/state.js" */
/** @import { Marks } from "./outlines.js" */

const FRAME_MS = 125;
const LATE_FRAME_MS = 220;
const MOST_LATE_FRAMES = 3;
const READ_TIMEOUT_MS = 20_000;
/** A network that is cut in silence leaves a frame hanging, and the last outlines over other dice. */
const OVERDUE_MS = 3000;
const REST_AFTER_MS = 3 * 60_000;
const FLASH_MS = 1200;
const OVERTAKEN = tr("The camera had just become sure, and entered these dice. If one is wrong, tap it.");
/** @type {Record<string, string>} */
const HINTS = {
  closer: tr("Closer"),
  "step-back": tr("Step back a little"),
  "hold-still": tr("Hold still"),
  "more-light": tr("More light, please"),
  "from-above": tr("Look from above"),
  "other-side": tr("Look from another side"),
  "go-back": tr("Point at the die marked ?"),
  rolling: tr("Still rolling…"),
  stop: tr("Are those all? Then stand still"),
};

const clock = () => `${Date.now() % 1e10}`;

/** @param {Sight | null} sight */
const filled = (sight) => sight?.slots.filter(({ value, doubtful }) => value && !doubtful).length ?? 0;

/** The camera, open in the page from turn to turn. It sends a frame whenever the last one has been answered. */
export class Viewfinder {
  camera = new Camera({
    name: "viewfinder",
    look: () => this.#look(),
    changed: () => this.#changed(),
    rests: () => this.resting || !this.showing,
  });
  /** What the next frame says besides: that it is the `shutter`, or that the last question was `dismissed`. */
  flags = new Set();
  #client;
  #draft;
  #photos;
  #drawPicture;
  #slots;
  /** @type {string} The same after a reload, so that the dice already entered are still known. */
  #id = thisTab.recall("viewfinder-id") ?? randomId();
  /** @type {Sight | null} */
  #sight = null;
  /** @type {{entered: boolean, replaced: boolean} | null} What a frame has just done. */
  #flash = null;
  #overdue = false;
  #busyAt = -Infinity;
  /** Whether anyone has touched the page since the last question came up. */
  #touched = true;
  #lateCanvas = document.createElement("canvas");

  /**
   * @param {GameClient} client
   * @param {ThrowDraft} draft
   * @param {PhotoFlow} photos
   * @param {() => void} drawPicture
   */
  constructor(client, draft, photos, drawPicture) {
    this.#client = client;
    this.#draft = draft;
    this.#photos = photos;
    this.#drawPicture = drawPicture;
    this.#slots = new Slots(client);
    thisTab.remember("viewfinder-id", this.#id);
    client.onNewVersion(() => this.#wake());
    document.addEventListener("visibilitychange", () => this.#wake());
    for (const type of ["pointerdown", "keydown", "click"])
      addEventListener(type, () => (this.#touched = true), true);
    // A tap may lead to a move that wakes the camera, and by then it would be too late to ask for it.
    addEventListener("click", () => this.showing && this.#busyAt > -Infinity && this.resting && this.press());
    const wasOnIn = Camera.allowed && pageData().game.uses_dice && thisTab.recall("viewfinder-on");
    // Dice get pushed about between two games, so in a new one it waits to be woken.
    if (wasOnIn === client.state.id) this.#wake();
    if (wasOnIn) this.camera.start();
  }

  /** Whether the picture is on the page. It is not once the game is over, though it stays chosen for the next. */
  get showing() {
    return this.camera.on && !this.#client.state.finished && !this.#client.deleted;
  }

  get resting() {
    return performance.now() - this.#busyAt > REST_AFTER_MS;
  }

  /** Whether a better view may still settle the open question. Once it is touched, only its answer does. */
  get mayYetSettle() {
    const { question } = this.#photos;
    return this.showing && !this.#touched && (question?.kind === "unsure" || Boolean(question?.can_add));
  }

  /** Whether a question has just gone by itself. A tap that was on its way to it must not land on what came instead. */
  get justSettled() {
    return Boolean(this.#flash?.replaced);
  }

  /** Opens or wakes the camera. If it is looking already, the next frame is read, whatever the doubts. */
  press() {
    if (this.camera.on && !this.resting) {
      this.flags.add("shutter");
      this.#draft.sendKeep();
    }
    this.#wake();
    this.camera.start();
  }

  /** @param {Marks} marks */
  view(marks) {
    const { dice = [], status, outcome } = this.#sight ?? {};
    const settled = status === "entered" || Boolean(outcome?.entered);
    const values = dice.map(({ value, spare }) => (spare ? null : value));
    const lit = settled ? keepMarks(values, this.#client.state.dice, marks) : [];
    const shown = dice.map((die, place) => ({ ...die, ...lit[place], doubtful: die.doubtful && !settled }));
    const ticked = this.#flash?.entered;
    return liveView(this.camera, this.#overdue ? [] : shown, {
      caption: ticked
        ? [icon("check"), tr(meaning("a throw is in the score", "Entered"))]
        : !this.resting && this.#help(),
      over:
        this.resting && button(tr("Wake the camera"), () => this.press(), { look: "wake", icon: "camera" }),
      slots: this.#slotsView(marks),
      attributes: { "data-status": status, "data-ticked": ticked || null },
    });
  }

  /**
   * A throw that no one picture shows stays in its slots, where a wrong die is seen and mended.
   * @param {Marks} marks
   */
  #slotsView({ mend }) {
    const { slots = [], status, outcome } = this.#sight ?? {};
    const entered = this.#photos.entered?.outcome?.dice.filter(({ used, aside }) => used && !aside) ?? [];
    const idle = status === "entered" || Boolean(outcome?.entered);
    if (entered.some(({ elsewhere }) => elsewhere) && (idle || !slots.some(({ value }) => value))) {
      const thrown = ascending(entered.map(({ value }) => value)).map((value) => ({
        number: 0,
        value,
        doubtful: false,
      }));
      return this.#slots.view(thrown, ({ value }) => mend(value));
    }
    return !idle && !this.resting && this.#client.canMove && this.#slots.view(slots);
  }

  #help() {
    const { hint, missing = 0, status, dice, slots, lost, outcome } = this.#sight ?? {};
    if (this.#overdue) return tr("Waiting for the Wi-Fi…");
    if (!this.#client.canMove || outcome) return null;
    if (status === "entered") return this.#photos.undone && tr("Taken back. To count these dice, tap Read");
    if (lost) return tr("Lost the way: check the dice");
    if (hint === "more-dice") return tr(plural("One more die", "{n} more dice", missing));
    if (hint === "tap-in")
      return tr(plural("One more die: show it or tap it in", "{n} more dice: show or tap them in", missing));
    if (hint === "fewer-dice") return tr(plural("One die too many", "{n} dice too many", -missing));
    if (hint) return HINTS[hint];
    if (status === "asking") return tr("Not sure: tap Read");
    if (status === "read") return tr("Not entered yet: tap Read");
    const found = dice?.length || slots?.some(({ value }) => value);
    return !found && this.#client.state.waits_for && tr("Point at the dice");
  }

  #wake() {
    this.#busyAt = performance.now();
  }

  #changed() {
    this.#sight = null;
    // A press that found the camera away is not owed a picture later, of who knows what.
    if (this.camera.trouble || !this.camera.on) this.flags.delete("shutter");
    thisTab.remember("viewfinder-on", this.camera.on ? this.#client.state.id : null);
    this.#client.notify();
  }

  async #look() {
    const [client, asked] = [this.#client, this.#photos.shot];
    const blocked =
      client.outbox.moves.length || (document.querySelector("dialog[open]") && !this.#slots.open);
    if (blocked || (asked && !this.mayYetSettle)) return FRAME_MS;
    if (this.flags.has("dismissed")) this.#slots.clear();
    const states = [this.#draft.finalOnly && "final", asked && "asking", this.#slots.open && "mending"];
    const flags = [...this.flags, ...states].filter(Boolean);
    const query = new URLSearchParams({
      device: this.#id,
      ms: clock(),
      slots: this.#slots.said,
      version: String(client.state.version),
    });
    for (const flag of flags) query.set(flag, "1");
    const frame = await this.camera.frame(this.flags.has("shutter") || undefined);
    const late = this.#filmMeanwhile();
    /** @type {Sight} */
    const sight = await this.#send(query, frame).finally(late.stop);
    if (filled(sight) > filled(this.#sight) && !sight.outcome) navigator.vibrate?.(15);
    this.camera.reading = client.canMove && sight.status !== "entered" ? sight.dice : [];
    for (const flag of flags) this.flags.delete(flag);
    if (this.camera.running) this.#sight = sight;
    // A slot may have been tapped while this frame was on its way.
    const wasMending = sight.outcome && this.#slots.close();
    // This frame may have left before the question was touched. If its throw went in, the question is void.
    const overtaken = asked && this.#touched;
    if (overtaken && sight.outcome?.question) client.accept(sight.outcome.state);
    else if (sight.outcome) this.#handOver(sight.outcome, Boolean(asked));
    else if (sight.missing > 0 && !asked) this.#draft.sendKeep();
    if ((wasMending || overtaken) && sight.outcome?.entered) toast(OVERTAKEN);
    this.#drawPicture();
    for (const { ms, picture } of late.frames)
      await this.#send(new URLSearchParams({ device: this.#id, ms, late: "1" }), await picture);
    return this.flags.has("shutter") ? 0 : Math.max(FRAME_MS, 1000 * sight.pause);
  }

  /**
   * @param {URLSearchParams} query
   * @param {Awaited<ReturnType<Camera["frame"]>>} frame
   */
  async #send(query, frame) {
    const timer = setTimeout(() => {
      this.#overdue = !shell;
      this.#drawPicture();
    }, OVERDUE_MS);
    try {
      return await post(`${this.#client.path}/viewfinder?${query}`, frame, { timeout: READ_TIMEOUT_MS });
    } finally {
      clearTimeout(timer);
      this.#overdue = false;
    }
  }

  /** A phone reads so slowly that a walker may turn away from all the ground meanwhile. Its frames cross no network. */
  #filmMeanwhile() {
    /** @type {{ms: string, picture: ReturnType<Camera["frame"]>}[]} */
    const frames = [];
    const film = () =>
      this.camera.running &&
      frames.length < MOST_LATE_FRAMES &&
      frames.push({ ms: clock(), picture: this.camera.frame(false, this.#lateCanvas) });
    const filming = shell && this.#sight?.status === "reading" ? setInterval(film, LATE_FRAME_MS) : undefined;
    return { frames, stop: () => clearInterval(filming) };
  }

  /**
   * @param {NonNullable<Sight["outcome"]>} outcome
   * @param {boolean} replaced Whether it takes the place of a question.
   */
  #handOver(outcome, replaced) {
    const flash = { entered: Boolean(outcome.entered), replaced };
    this.#flash = flash;
    this.#touched = false;
    // Read may have been tapped while this frame was on its way, and this is its answer.
    this.flags.delete("shutter");
    setTimeout(() => {
      if (this.#flash === flash) this.#flash = null;
      this.#client.notify();
    }, FLASH_MS);
    if (outcome.entered) {
      playSound("tick");
      navigator.vibrate?.(40);
    }
    // A question is asked over the very frame that raised it.
    this.#photos.adopt(outcome, jpegOf(this.camera.still));
  }
}
