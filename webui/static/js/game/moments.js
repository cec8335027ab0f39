// The moments of a game, each with its motion and its tune. Screen readers have the move's call instead.

import { dice } from "../lib/dice.js";
import { element, h, html, icon, playerName, redraw } from "../lib/dom.js";
import { meaning, tr } from "../lib/language.js";
import { playSound } from "../lib/sound.js";

/** @import { LiveGame } from "../lib/live.js" */
/** @import { GameState, Moment, Step } from "../lib/state.js" */

/** @type {{name: Moment, words: (state: GameState) => string, confetti: number}[]} The grandest first. */
const MOMENTS = [
  {
    name: "win",
    words: ({ winners }) => (winners.length > 1 ? tr("Winners!") : tr("Winner!")),
    confetti: 70,
  },
  {
    name: "big-roll",
    words: ({ game }) => (game === "yatzy" ? tr("Yatzy!") : tr("Big Roll!")),
    confetti: 50,
  },
  { name: "bunco", words: () => tr("Bunco!"), confetti: 50 },
  { name: "game", words: ({ card }) => tr("Game {number}!", { number: card.game }), confetti: 30 },
  { name: "hot-dice", words: () => tr("Hot dice!"), confetti: 30 },
  { name: "bonus", words: () => tr("Bonus!"), confetti: 30 },
  {
    name: "bust",
    words: ({ game }) => (game === "blackjack" ? tr("Bust!") : tr(meaning("points are lost", "Bust!"))),
    confetti: 0,
  },
  { name: "round", words: () => tr("Next round"), confetti: 0 },
];
/** How many versions back a moment may lie: a phone that wakes up does not cheer for what it slept through. */
const STILL_NEWS = 3;
const SHOWN_MS = 2400;

// A TV goes from game to game, and they all share the one stage.
const stage = element("div", { class: "moment-stage", "aria-hidden": true });
addEventListener("pointerdown", () => redraw(stage));
let timer = 0;

/**
 * @param {LiveGame} game
 * @param {Moment[]} [except]
 */
export function celebrateMoments(game, except = []) {
  document.body.append(stage);
  game.onNewVersion((state, before) => {
    // One state may bring several moves. After an undo or a correction it brings none that is new.
    const since = Math.max(before.version, state.version - STILL_NEWS);
    const fresh = state.moves.filter(({ entry, corrected }) => entry > since && !corrected);
    if (!fresh.length) return redraw(stage);
    const stepOf = (/** @type {Moment} */ name) => fresh.findLast(({ moments }) => moments.includes(name));
    const moment = MOMENTS.find(({ name }) => stepOf(name) && !except.includes(name));
    const step = moment && stepOf(moment.name);
    if (!step) return;
    playSound(moment.name);
    redraw(stage, scene(moment, state, step));
    clearTimeout(timer);
    timer = setTimeout(() => redraw(stage), SHOWN_MS);
  });
}

/**
 * @param {(typeof MOMENTS)[number]} moment
 * @param {GameState} state
 * @param {Step} step
 */
function scene({ name, words, confetti }, state, step) {
  // The banner may already name the next player.
  const who = !["win", "game", "round"].includes(name) && step.player;
  const emblem = name === "win" ? icon("trophy") : dice(diceToShow(name, step, state));
  return html`<div class=${["moment", name]} key=${state.version}>
    ${Array.from({ length: confetti }, confetto)}
    <p class="moment-badge">${who && playerName(who, { clipped: true })}${emblem}<b>${words(state)}</b></p>
  </div>`;
}

/**
 * @param {Moment} name
 * @param {Step} step
 * @param {GameState} state
 */
function diceToShow(name, step, { moves }) {
  if (name !== "big-roll") return name === "round" || name === "game" ? [] : step.dice;
  const last = moves.findLast((other) => other.kind === "roll" && other.turn_number === step.turn_number);
  return last ? Array(5).fill(last.dice[0]) : [];
}

function confetto() {
  const between = (/** @type {number} */ low, /** @type {number} */ high) =>
    low + Math.random() * (high - low);
  const style = {
    "--across": `${between(-55, 55)}vw`,
    "--up": `${between(-42, -8)}vh`,
    "--spin": `${between(-900, 900)}deg`,
    "--delay": `${between(0, 260)}ms`,
    "--hue": Math.floor(between(0, 6)) * 60 + 45,
  };
  return h("i", { style });
}
