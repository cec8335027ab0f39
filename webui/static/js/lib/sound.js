// Short tunes, made on the spot so that there is nothing to download.

import { recall, remember } from "./storage.js";

/**
 * @typedef {object} Tune
 * @property {OscillatorType} wave
 * @property {[pitch: number, start: number, length: number][]} notes MIDI pitches, and times in beats.
 * @property {number} [slide] Semitones by which each note bends.
 */

const BEAT_S = 0.11;
const WAKING_MS = 300;
const VOLUME = 0.16;

/**
 * @param {number[]} pitches
 * @param {number} [start]
 * @returns {Tune["notes"]}
 */
const run = (pitches, start = 0) => pitches.map((pitch, index) => [pitch, start + index, 1.6]);

/**
 * @param {number[]} pitches
 * @param {number} start
 * @param {number} length
 * @returns {Tune["notes"]}
 */
const chord = (pitches, start, length) => pitches.map((pitch) => [pitch, start, length]);

/** @type {Record<string, Tune>} */
const TUNES = {
  tick: { wave: "sine", notes: run([88, 93]) },
  bell: { wave: "sine", notes: [0, 2.5, 5].flatMap((start) => chord([88, 100, 107], start, 9)) },
  round: { wave: "triangle", notes: run([72, 79]) },
  game: { wave: "triangle", notes: [...run([67, 72, 76]), ...chord([72, 79], 3, 5)] },
  bonus: { wave: "triangle", notes: [...run([83, 88, 83, 88]), [95, 4, 5]] },
  "hot-dice": { wave: "sawtooth", notes: run([60, 64, 67, 72, 76, 79]), slide: 1 },
  bunco: {
    wave: "square",
    notes: [...run([79, 79, 79]), ...chord([76, 84], 4, 2), ...chord([79, 88], 6, 6)],
  },
  "big-roll": { wave: "square", notes: [...run([60, 64, 67, 72, 76, 79]), ...chord([76, 79, 84], 6, 8)] },
  bust: { wave: "sawtooth", notes: [...chord([55], 0, 3), ...chord([53], 3, 3), [50, 6, 7]], slide: -1.5 },
  win: {
    wave: "triangle",
    notes: [
      ...run([67, 67, 67]),
      ...chord([64, 72], 3, 4),
      ...chord([65, 69, 74], 7, 3),
      ...chord([67, 71, 77], 10, 3),
      ...chord([60, 72, 76, 79, 84], 13, 12),
    ],
  },
};

/** @type {AudioContext | undefined} */
let audio;

/** @returns {boolean} */
export function soundIsOn() {
  return recall("sound") ?? true;
}

/** @param {boolean} on */
export function setSound(on) {
  remember("sound", on);
  wake();
  playSound("tick");
}

/**
 * Plays "tick", "bell" or a moment's tune. Nothing sounds before the first tap, which browsers insist on.
 * A tune is never played late: those put on an interrupted context would all sound together when it runs again.
 * @param {string} name
 */
export function playSound(name) {
  if (!audio || !soundIsOn() || document.hidden) return;
  if (audio.state === "running") play(audio, TUNES[name]);
  else setTimeout(() => audio?.state === "running" && play(audio, TUNES[name]), WAKING_MS);
}

/**
 * @param {AudioContext} audio
 * @param {Tune} tune
 */
function play(audio, { wave, notes, slide = 0 }) {
  const hertz = (/** @type {number} */ pitch) => 440 * 2 ** ((pitch - 69) / 12);
  const volume = wave === "sine" || wave === "triangle" ? VOLUME : VOLUME / 2.5;
  for (const [pitch, start, length] of notes) {
    const from = audio.currentTime + start * BEAT_S;
    const until = from + length * BEAT_S;
    const tone = new OscillatorNode(audio, { type: wave });
    const loudness = new GainNode(audio);
    tone.frequency.setValueAtTime(hertz(pitch), from).linearRampToValueAtTime(hertz(pitch + slide), until);
    loudness.gain.setValueAtTime(0, from).linearRampToValueAtTime(volume, from + 0.01);
    loudness.gain.exponentialRampToValueAtTime(0.002, until);
    tone.connect(loudness).connect(audio.destination);
    tone.start(from);
    tone.stop(until);
  }
}

/**
 * Plays a tune on a page that nobody has tapped, if the browser allows it now.
 * @param {string} name
 */
export function playUnprompted(name) {
  wake();
  playSound(name);
}

function wake() {
  if (!soundIsOn() || !window.AudioContext) return;
  // An iPhone's silent switch mutes "ambient" sound, which also leaves the family's music playing.
  if ("audioSession" in navigator) Object.assign(Object(navigator.audioSession), { type: "ambient" });
  audio ??= new AudioContext();
  if (audio.state !== "running") audio.resume().catch(() => {});
}

addEventListener("click", wake, true);
addEventListener("keydown", wake, true);
