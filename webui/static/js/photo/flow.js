import { isPassing } from "../game/outbox.js";
import { get, post, randomId } from "../lib/api.js";
import { language, tr } from "../lib/language.js";
import { thisTab } from "../lib/storage.js";
import { clearToast, toast } from "../lib/toast.js";
import { shelve, shelved, unshelve } from "./shelf.js";
import { postPhoto, shrink } from "./shrink.js";

/** @import { GameClient } from "../game/client.js" */
/** @import { ThrowDraft } from "../game/throw-draft.js" */
/** @import { Refused } from "../lib/api.js" */
/** @import { Answer, GameState, Outcome } from "../lib/state.js" */

/**
 * @typedef {{id: string, seen: number, version: number, retake: boolean}} Moment The version that the page had seen
 *   when the camera was opened, and the one that its own moves were about to make.
 * @typedef {object} Shot
 * @property {string} game
 * @property {Moment} [taken] The viewfinder's have none.
 * @property {Shot} [first] It shows more dice of this one's throw.
 * @property {string} [url] The shrunk photo.
 * @property {boolean} [showable]
 * @property {Omit<Outcome, "state">} [outcome] The last word on it.
 * @property {string} [language] The one that its question is worded in.
 * @property {Answer} [answer] It is still to be sent.
 * @property {{number: number, entry: number}} [step] The throw that it made.
 */

const READ_TIMEOUT_MS = 45_000;
const RETRY_MS = 1500;
const ABOUT_THE_TURN = ["whose", "kept"];
const UNREADABLE = tr(
  "That file cannot be opened here. Choose a JPEG or PNG, or take a new photo from this page.",
);

/** A photo from the shutter to a move. Until then it is kept on this phone, so closing the page loses nothing. */
export class PhotoFlow {
  /** @type {Shot | null} The one that is being read or asked about. */
  shot = null;
  /** @type {Shot | null} The last one that was entered. */
  #last;
  /** @type {Shot | null} */
  #unanswered = null;
  /** @type {Shot | null} The page says that a photo waits only once its tab could be closed. */
  #shelved = null;
  /** @type {Pick<Shot, "taken" | "first"> | null} */
  #opened = null;
  #client;
  #draft;

  /**
   * @param {GameClient} client
   * @param {ThrowDraft} draft
   */
  constructor(client, draft) {
    this.#client = client;
    this.#draft = draft;
    const last = thisTab.recall("last-shot");
    this.#last = last?.game === client.state.id ? last : null;
    this.#takeUp(client.outbox.moves.length > 0);
    client.onNewVersion(() => {
      this.#followCorrection();
      this.#askAgain();
    });
  }

  /** The question that waits for a person's answer. One whose answer waits for the network takes no other. */
  get question() {
    return this.isUnsent ? null : (this.shot?.outcome?.question ?? null);
  }

  /** A network that is cut in silence leaves the upload hanging, and only the game's stream notices. */
  get isUnsent() {
    const { inTouch, outbox } = this.#client;
    const waits = this.shot === this.#unanswered || outbox.stuck || !inTouch;
    return isPending(this.shot) && this.shot === this.#shelved && waits;
  }

  /** The last photo that was entered, while its throw is the game's latest. */
  get last() {
    const latest = this.#client.state.moves.findLast(({ kind }) => kind === "roll");
    return latest && latest.entry === this.#last?.step?.entry ? this.#last : null;
  }

  /** Whether that throw has been taken back, with none in its place. */
  get undone() {
    return this.#client.state.move_count < (this.#last?.step?.number ?? 0);
  }

  /** The last photo that was entered, while its dice are still those on the table. */
  get entered() {
    const latest = this.#client.state.moves.findLast(({ kind }) => kind !== "keep");
    return latest?.kind === "roll" && !this.#client.unsent.length ? this.last : null;
  }

  /**
   * The photo to come will carry the version of this moment. A retake, and any second try at it, carries that of the
   * throw which it `replaces`, so that it can take back no later move.
   */
  prepare(replaces = this.shot?.taken?.retake ? this.shot.taken.version : 0) {
    if (!replaces) this.#draft.sendKeep();
    const { state, outbox } = this.#client;
    const [seen, version] = [replaces || state.version, replaces || outbox.nextVersion];
    this.#opened = { taken: { id: randomId(), seen, version, retake: replaces > 0 } };
    return this.#opened;
  }

  /** The photo to come will show more dice of the throw that is asked about. */
  prepareAnother() {
    const first = this.shot;
    if (first?.taken) this.#opened = { first, taken: { ...first.taken, id: randomId() } };
  }

  /** @param {Blob} file */
  async take(file) {
    const placeholder = { game: this.#client.state.id, ...(this.#opened ?? this.prepare()) };
    this.#opened = null;
    scrollTo(0, 0);
    clearToast();
    this.hold(placeholder);
    const shrunk = await shrink(file);
    if (this.shot !== placeholder) return;
    this.hold(shrunk.url ? { ...placeholder, ...shrunk } : (placeholder.first ?? null));
    if (!shrunk.url) toast(UNREADABLE);
  }

  /**
   * Takes over a throw from the viewfinder.
   * @param {Outcome} outcome
   * @param {string} url
   */
  adopt(outcome, url) {
    clearToast();
    this.#accept({ game: outcome.state.id, url, showable: true }, outcome);
  }

  /** @param {Answer} answer */
  answer(answer) {
    if (this.shot && !isPending(this.shot)) this.hold({ ...this.shot, answer });
    else if (JSON.stringify(answer) !== JSON.stringify(this.shot?.answer))
      toast(tr("Still sending the last answer, so that tap was not counted."));
  }

  /**
   * Shows a shot in place of the one before, and sends whatever of it is still to be sent.
   * @param {Shot | null} shot
   * @param {GameState} [state] It is shown in the same redraw.
   */
  hold(shot, state) {
    if (shot?.url) this.#shelve(shot);
    else if (this.shot && !shot) unshelve(this.shot.game);
    this.shot = shot;
    if (state) this.#client.accept(state);
    this.#client.notify();
    this.#send();
  }

  /** @param {Shot} shot */
  async #shelve(shot) {
    await shelve(shot);
    this.#shelved = shot;
    if (this.isUnsent) this.#client.notify();
  }

  /** @param {boolean} movesWait If not, another page has sent those that the photo counted on, and a rival may have won. */
  async #takeUp(movesWait) {
    const shot = await shelved(this.#client.state.id);
    if (!shot || this.shot) return;
    if (shot.taken && !movesWait) shot.taken.version = shot.taken.seen;
    this.hold(shot);
    if (shot.outcome && shot.language !== language) await this.#reword(shot, shot.outcome);
    this.#askAgain();
  }

  /** A move on another phone may have ended the turn that the question is about. */
  async #askAgain() {
    const { shot, question } = this;
    if (!shot || isPending(shot) || !question || !ABOUT_THE_TURN.includes(question.kind)) return;
    const asked = { question: question.id, again: true };
    const reply = await post(`${this.#client.path}/photos/${shot.outcome?.photo}`, asked).catch(() => null);
    if (reply && shot === this.shot && reply.question?.id !== question.id) this.#accept(shot, reply);
  }

  /**
   * @param {Shot} shot
   * @param {Omit<Outcome, "state">} outcome
   */
  async #reword(shot, outcome) {
    const { question } = await get(`${this.#client.path}/photos/${outcome.photo}`).catch(() => ({}));
    if (shot === this.shot && !shot.answer && question && question.id === outcome.question?.id)
      this.hold({ ...shot, outcome: { ...outcome, question }, language });
  }

  async #send() {
    const { shot } = this;
    while (shot?.url && shot === this.shot && isPending(shot)) {
      try {
        if (!this.#client.outbox.moves.length) {
          const outcome = await this.#post(shot);
          return shot === this.shot ? this.#accept(shot, outcome) : this.#client.accept(outcome.state);
        }
      } catch (error) {
        if (shot !== this.shot) return;
        if (!isPassing(error)) return this.#refused(shot, /** @type {Refused} */ (error));
        this.#unanswered = shot;
        this.#client.notify();
      }
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
  }

  /** @param {Shot} shot */
  #post({ url = "", taken, first, outcome, answer }) {
    const { path, outbox } = this.#client;
    if (answer || !taken) return post(`${path}/photos/${outcome?.photo}`, answer);
    const { id, seen, version, retake } = taken;
    // If a move that the photo counted on was beaten, the rival made that version, and the photo must be asked about.
    const beaten = (outbox.refusedAt ?? -1) >= seen;
    const query = new URLSearchParams({ id, version: String(beaten ? seen : version) });
    if (this.#draft.finalOnly) query.set("final", "1");
    if (retake) query.set("retake", "1");
    if (first?.outcome) query.set("add", first.outcome.photo);
    return postPhoto(`${path}/photos?${query}`, url, { timeout: READ_TIMEOUT_MS });
  }

  /**
   * @param {Shot} shot
   * @param {Outcome} reply
   */
  #accept({ answer, first, ...shot }, { state, ...outcome }) {
    const step = state.moves.findLast(({ entry }) => entry === outcome.entered_at);
    if (outcome.entered?.length) this.#remember({ ...shot, outcome, step });
    this.hold(outcome.question && { ...shot, outcome, language }, state);
  }

  /**
   * @param {Shot} shot
   * @param {Refused} error
   */
  #refused({ answer, ...shot }, { status, message }) {
    toast(status === 400 && !shot.showable ? UNREADABLE : message);
    this.hold(status === 404 ? null : answer ? shot : (shot.first ?? null));
  }

  /** A die that is mended on the card is mended on its photo too. */
  async #followCorrection() {
    const last = this.#last;
    const step = this.#client.state.moves.find(({ number }) => number === last?.step?.number);
    if (!last?.outcome || !step?.corrected || step.kind !== "roll" || step.entry === last.step?.entry) return;
    const { state, ...outcome } = await get(`${this.#client.path}/photos/${last.outcome.photo}`).catch(
      () => ({}),
    );
    if (this.#last !== last || !outcome.label) return;
    this.#remember({ ...last, outcome, step });
    this.#client.notify();
  }

  /** @param {Shot} shot */
  #remember(shot) {
    this.#last = shot;
    thisTab.remember("last-shot", shot);
  }
}

/** @param {Shot | null} shot */
const isPending = (shot) => Boolean(shot && (!shot.outcome || shot.answer));
