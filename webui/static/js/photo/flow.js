import { isPassing } from "../game/outbox.js";
import { get, post, Refused, randomId } from "../lib/api.js";
import { thisTab } from "../lib/storage.js";
import { toast } from "../lib/toast.js";
import { fromDataUrl, shrinkToShow, toDataUrl } from "./shrink.js";

/** @import { GameClient } from "../game/client.js" */
/** @import { ThrowDraft } from "../game/throw-draft.js" */
/** @import { GameState } from "../lib/state.js" */
/** @import { Answer, Outcome } from "./shapes.js" */

/**
 * @typedef {{seen: number, version: number, retake?: boolean}} Moment The version that the page had seen when the
 *   camera was opened, and the one that its own moves were about to make.
 * @typedef {object} Shot
 * @property {string} game
 * @property {string} [url] The shrunk photo.
 * @property {boolean} [showable]
 * @property {boolean} [live] Whether the viewfinder took it.
 * @property {{upload?: Moment & {id: string}, answer?: Answer} | null} [request] What is still to be sent.
 * @property {Outcome} [outcome] The last word on it.
 * @property {number} [replaces] For a retake, the version that the throw to be replaced made.
 * @property {{number: number, entry: number}} [step] The throw that it made.
 */

const READ_TIMEOUT_MS = 45_000;
const RETRY_MS = 1500;
const UNREADABLE =
  "That file cannot be opened here. Choose a JPEG or PNG, or take a new photo from this page.";

/** A photo from the shutter to a move. It is kept for this tab, so a reload loses nothing. */
export class PhotoFlow {
  isUnsent = false;
  #client;
  #draft;
  /** @type {Moment | null} */
  #opened = null;
  /** @type {Shot | null} The one that is being read or asked about. */
  #shot = null;
  /** @type {Shot | null} The last one that was entered. */
  #last = null;
  #timer = 0;

  /**
   * @param {GameClient} client
   * @param {ThrowDraft} draft
   */
  constructor(client, draft) {
    this.#client = client;
    this.#draft = draft;
    const saved = (/** @type {string} */ key) =>
      [thisTab.recall(key)].find((shot) => shot?.game === client.state.id) ?? null;
    [this.#shot, this.#last] = [saved("photo-asked"), saved("photo-entered")];
    if (this.#shot?.request) this.#send(this.#shot);
    client.onNewVersion(() => this.#followCorrection());
  }

  get shot() {
    return this.#shot;
  }

  /** The question that waits for a person's answer, if there is one. */
  get question() {
    return this.#shot?.request?.upload ? null : (this.#shot?.outcome?.question ?? null);
  }

  /** The last photo that was entered, while its throw is the game's latest. */
  get last() {
    const latest = this.#client.state.moves.findLast(
      (/** @type {{kind: string}} */ { kind }) => kind === "roll",
    );
    return latest && latest.entry === this.#last?.step?.entry ? this.#last : null;
  }

  /** The same, while its dice are still those on the table. */
  get entered() {
    const latest = this.#client.state.moves.findLast(
      (/** @type {{kind: string}} */ { kind }) => kind !== "keep",
    );
    return latest?.kind === "roll" && !this.#client.unsent.length ? this.last : null;
  }

  get canRetake() {
    return this.#last?.outcome?.entered_at === this.#client.state.version;
  }

  /**
   * The photo to come will carry the version of this moment. A retake, and any second try at it, carries that of the
   * throw which it replaces, so that it can take back no later move.
   */
  prepare({ retake = false } = {}) {
    const version = retake ? this.#last?.outcome?.entered_at : this.#shot?.replaces;
    if (!version) this.#draft.sendKeep();
    this.#opened = version ? { seen: version, version, retake: true } : this.#moment();
  }

  /** @param {Blob} file */
  async take(file) {
    const opened = this.#opened ?? this.#moment();
    this.#opened = null;
    scrollTo(0, 0);
    const placeholder = { game: this.#client.state.id, replaces: opened.retake ? opened.version : undefined };
    this.#hold(placeholder, { saved: false });
    const { blob, showable } = await shrinkToShow(file);
    const url = await toDataUrl(blob).catch(() => null);
    if (this.#shot !== placeholder) return;
    const shot = url
      ? { ...placeholder, url, showable, request: { upload: { ...opened, id: randomId() } } }
      : null;
    this.#hold(shot);
    if (shot) this.#send(shot);
    else toast(UNREADABLE);
  }

  /**
   * Takes over a throw from the viewfinder.
   * @param {Outcome & {state: GameState}} outcome
   * @param {string} url
   */
  adopt(outcome, url) {
    this.#accept({ game: outcome.state.id, url, showable: true, live: true }, outcome);
  }

  /** @param {Answer} answer */
  answer(answer) {
    if (!this.#shot || this.#shot.request) return;
    const shot = { ...this.#shot, request: { answer } };
    this.#hold(shot);
    this.#send(shot);
  }

  discard() {
    this.#hold(null);
  }

  #moment() {
    return /** @type {Moment} */ ({
      seen: this.#client.state.version,
      version: this.#client.outbox.nextVersion,
    });
  }

  /** @param {Shot} shot */
  #post({ url = "", outcome, request }) {
    const photos = `${this.#client.path}/photos`;
    if (!request?.upload) return post(`${photos}/${outcome?.photo}`, request?.answer);
    const { id, seen, version, retake } = request.upload;
    // If a move that the photo counted on was beaten, the rival made that version, and the photo must be asked about.
    const beaten = (this.#client.outbox.refusedAt ?? -1) >= seen;
    const query = new URLSearchParams({ id, version: String(beaten ? seen : version) });
    if (this.#draft.finalOnly || (retake && this.#client.state.last?.words.includes("final")))
      query.set("final", "1");
    if (retake) query.set("retake", "1");
    return post(`${photos}?${query}`, fromDataUrl(url), { timeout: READ_TIMEOUT_MS });
  }

  /** @param {Shot} shot */
  async #send(shot) {
    clearTimeout(this.#timer);
    if (this.#shot !== shot) return;
    let waiting = this.#client.outbox.stuck;
    try {
      if (!this.#client.outbox.moves.length) {
        const outcome = await this.#post(shot);
        return this.#shot === shot ? this.#accept(shot, outcome) : this.#client.accept(outcome.state);
      }
    } catch (error) {
      if (this.#shot !== shot) return;
      if (!isPassing(error)) return this.#refused(shot, /** @type {Refused} */ (error));
      waiting = true;
    }
    this.#timer = setTimeout(() => this.#send(shot), RETRY_MS);
    if (waiting === this.isUnsent) return;
    this.isUnsent = waiting;
    this.#client.notify();
  }

  /**
   * @param {Shot} shot
   * @param {Outcome & {state: GameState}} answer
   */
  #accept(shot, { state, ...outcome }) {
    const step = state.moves.findLast(({ entry }) => entry === outcome.entered_at);
    const next = { ...shot, request: null, outcome, step };
    if (outcome.entered?.length) this.#remember(next);
    this.#hold(outcome.question ? next : null, { drawn: false });
    this.#client.accept(state);
    this.#client.notify();
  }

  /**
   * @param {Shot} shot
   * @param {Refused} error
   */
  #refused(shot, error) {
    toast(error instanceof Refused && error.status === 400 && !shot.showable ? UNREADABLE : error.message);
    this.#hold(shot.outcome && error.status !== 404 ? { ...shot, request: null } : null);
  }

  /** A die that is mended on the card is mended on its photo too. */
  async #followCorrection() {
    const last = this.#last;
    const step = /** @type {GameState} */ (this.#client.state).moves.find(
      ({ number }) => number === last?.step?.number,
    );
    if (!last?.outcome || !step?.corrected || step.kind !== "roll" || step.entry === last.step?.entry) return;
    const answer = await get(`${this.#client.path}/photos/${last.outcome.photo}`).catch(() => null);
    if (this.#last !== last || !answer?.label) return;
    const { state, ...outcome } = answer;
    this.#remember({ ...last, outcome, step });
    this.#client.notify();
  }

  /** @param {Shot} shot */
  #remember(shot) {
    this.#last = shot;
    thisTab.remember("photo-entered", shot);
  }

  /** @param {Shot | null} shot */
  #hold(shot, { saved = true, drawn = true } = {}) {
    this.#shot = shot;
    this.isUnsent = false;
    thisTab.remember("photo-asked", saved ? shot : null);
    if (drawn) this.#client.notify();
  }
}
