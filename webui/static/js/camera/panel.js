// The webcam on the game page: its picture, a bar of controls, a held throw and its notices.

import { onceSeen } from "../game/double-tap.js";
import { button, iconButton, warning } from "../lib/controls.js";
import { h, html } from "../lib/dom.js";
import { meaning, plural, tr } from "../lib/language.js";
import { aimingScreen } from "./aiming.js";
import { LargeScreen } from "./large.js";
import { Preview } from "./preview.js";
import { pictureIsWanted } from "./setup.js";
import { KNOCKED, PAUSED } from "./webcam.js";

/** @import { View } from "../lib/dom.js" */
/** @import { Webcam } from "./webcam.js" */

const ACTIVITIES = {
  starting: tr(meaning("what the webcam is doing", "Starting")),
  waiting: tr(meaning("what the webcam is doing", "Waiting")),
  moving: tr(meaning("the webcam sees movement", "Moving")),
  read: tr(meaning("the webcam has read the dice", "Read")),
  held: tr(meaning("a throw waits for an answer", "Held")),
  paused: PAUSED,
  blind: tr("No picture"),
};

/**
 * @param {Webcam} webcam
 * @param {() => void} openSettings
 */
export function webcamPanel(webcam, openSettings) {
  const { status, lent, client } = webcam;
  const notices = noticesOf(webcam);
  if (webcam.aiming) return aimingScreen(webcam, notices);
  const over = client.state.finished && !status.take_back && !status.question && !lent.on;
  if (over || !(lent.on || webcam.working || notices.length || status.question)) return null;
  const served = status.source && !status.problem && (status.activity || status.paused || status.aiming);
  const pictured = (pictureIsWanted() || webcam.marking) && (lent.running || served);
  const waiting = (status.held ?? 0) - 1;
  const last = [
    button(tr("Not a throw"), webcam.keys.n),
    waiting > 0 &&
      html`<p class="small soft">${tr(plural("One more throw waits.", "{n} more throws wait.", waiting))}</p>`,
  ];
  const asking = webcam.answerWaits
    ? h("p", { role: "status" }, tr("Waiting to send your answer…"))
    : webcam.asking.view({ last });
  if (webcam.large) return h(LargeScreen, { webcam, asking, notices, activity: activityOf(webcam) });
  const enlarge =
    pictured &&
    lent.on &&
    !client.state.finished &&
    iconButton("tv", tr("Show the game large"), () => webcam.showLarge(true), { look: "round enlarge" });
  return html`<section id="camera" class=${["camera", status.question && "holding"]} aria-label=${tr("Webcam")}>
    <div class="camera-view">${pictured && h(Preview, { webcam })}${enlarge}${bar(webcam, openSettings)}</div>
    <div class="camera-asking" aria-live="polite">${asking}</div>
    <div class="camera-notices" role="status">${notices}</div>
  </section>`;
}

/** @param {Webcam} webcam */
function activityOf({ status: { source, problem, paused, aiming, activity, question }, lent }) {
  /** @type {keyof typeof ACTIVITIES} */
  let doing = question && activity !== "moving" ? "held" : (activity ?? "starting");
  if (paused || aiming) doing = "paused";
  if (problem || (lent.on ? lent.trouble : !source)) doing = "blind";
  return html`<span class="camera-activity grow" data-activity=${doing}>${ACTIVITIES[doing]}</span>`;
}

/**
 * @param {Webcam} webcam
 * @param {() => void} openSettings
 */
function bar(webcam, openSettings) {
  const { status, keys } = webcam;
  const [pauseIcon, pauseLabel] = status.paused
    ? ["play", tr("Resume the camera")]
    : ["pause", tr("Pause the camera")];
  const aboutOneThrow = { "data-key": `back ${status.take_back}`, ref: onceSeen };
  const takeBack = { look: "quiet", icon: "undo", disabled: !keys.t, ...aboutOneThrow };
  return html`<div class="camera-bar">
    ${activityOf(webcam)}
    ${status.source && button(tr("Take back"), keys.t || null, takeBack)}
    ${keys.c && iconButton(pauseIcon, pauseLabel, keys.c, { "data-key": "pause" })}
    ${iconButton("settings", tr("Webcam settings"), openSettings)}
  </div>`;
}

/**
 * One that was dismissed stays away until its cause has gone and come again.
 * @param {Webcam} webcam
 */
function noticesOf(webcam) {
  const { status, lent, client } = webcam;
  const game = client.state.id;
  const elsewhere = status.source && status.game !== game && !lent.on;
  const earlier = html`<a class="button" href="games/${status.held_in}">${tr(meaning("a game", "Open it"))}</a>`;
  /** @type {[string | null | false | undefined, View?][]} */
  const all = [
    [lent.trouble],
    [!(lent.on && lent.trouble) && (status.problem ?? status.warning)],
    [lent.on && webcam.battery],
    [
      status.paused && webcam.large && PAUSED,
      button(tr("Resume the camera"), () => webcam.send("", { paused: false })),
    ],
    [status.knocked && KNOCKED, button(tr("Aim the camera"), () => webcam.aim(true))],
    [
      status.aiming && !webcam.aiming && tr("The camera is being aimed, so throws do not count."),
      button(tr("Start playing"), () => webcam.aim(false)),
    ],
    [status.held_in && tr("Throws still wait for an answer in an earlier game."), earlier],
    [
      elsewhere && tr("The camera is not keeping this game's score."),
      button(tr(meaning("the camera", "Use it here")), () => webcam.send("", { game })),
    ],
    [webcam.marking && tr("Drag across the part where dice count.")],
  ];
  webcam.dismissed = webcam.dismissed.filter((text) => all.some(([shown]) => shown === text));
  return all.flatMap(([text, action]) => {
    if (!text || webcam.dismissed.includes(text)) return [];
    const dismiss = () => {
      webcam.dismissed.push(text);
      webcam.mark(false);
      if (text === KNOCKED) webcam.send("", { aiming: false });
    };
    return warning(text, dismiss, action);
  });
}
