// The game as a propped phone shows it, and says it, to people some metres off.

import { assumedKeep } from "../game/assumed-keep.js";
import { choiceButton, choiceLabel, dockedChoices } from "../game/choices.js";
import { placesOf } from "../game/throw-draft.js";
import { button } from "../lib/controls.js";
import { die } from "../lib/dice.js";
import { h, html, playerName, useLayoutEffect, useRef } from "../lib/dom.js";
import { number, plural, tr } from "../lib/language.js";
import { sayNext, speechIsBlocked } from "../lib/speech.js";
import { fitText } from "../pages/fit.js";

/** @import { GameClient } from "../game/client.js" */
/** @import { View } from "../lib/dom.js" */
/** @import { Choice } from "../lib/state.js" */
/** @import { Webcam } from "./webcam.js" */

/**
 * Nobody can tap Hint from afar, so the family's page shows it too, unless this player chose otherwise.
 * @param {GameClient} client
 * @returns {Choice | "throw" | null}
 */
function bestOf({ state, canMove, mover, advice }) {
  const [best] = canMove && mover?.advice === "shown" ? state.advice : advice;
  return best ? (state.choices.find(({ move }) => move === best.move) ?? "throw") : null;
}

/** @param {Webcam} webcam */
export function speakAdvice({ client, lent }) {
  let advisedAt = client.state.version;
  client.subscribe(({ version }) => {
    const best = lent.on && version !== advisedAt && bestOf(client);
    if (!best) return;
    advisedAt = version;
    sayNext(spoken(best));
  });
}

/** @param {Choice | "throw"} best */
function spoken(best) {
  if (best === "throw") return tr("Throw again");
  if (best.kind !== "score" || best.points === undefined) return best.label;
  return tr(plural("Best: {box}, for {n} point.", "Best: {box}, for {n} points.", best.points), {
    box: best.label,
  });
}

/** @param {{webcam: Webcam, asking: View, notices: View[], activity: View}} props */
export function LargeScreen({ webcam, asking, notices, activity }) {
  const { client, lent, status } = webcam;
  const { state } = client;
  const stage = useRef(/** @type {HTMLElement | null} */ (null));
  useLayoutEffect(() => {
    const fit = () => fitText(stage.current, stage.current, { least: 14, most: innerWidth / 8 });
    fit();
    const resized = new ResizeObserver(fit);
    if (stage.current) resized.observe(stage.current, { box: "border-box" });
    return () => resized.disconnect();
  }, [state, asking, client.adviceIsFolded]);
  const best = bestOf(client);
  const docked = client.canMove ? dockedChoices(state) : [];
  const mayAsk = !best && client.canMove && client.adviceIsFolded && state.advice.length > 0;
  return html`<section id="camera" class=${["propped large-screen", status.question && "holding"]} aria-label=${tr("Webcam")}>
    <div class="camera-notices" role="status">${notices}</div>
    <div class="large-stage" ref=${stage}>${status.question ? asking : turn(client, best)}</div>
    <div class="large-foot">
      ${h("div", { class: "large-picture", ref: lent.mount })}${activity}
      ${speechIsBlocked() && button(tr("Tap for sound"), () => client.notify(), { look: "best" })}
      ${mayAsk && button(tr("Hint"), () => client.unfoldAdvice(), { icon: "bulb" })}
      ${docked.length === 1 && docked[0] !== best && choiceButton(docked[0], (move) => client.move(move))}
      ${button(tr("Controls"), () => webcam.showLarge(false), { icon: "card" })}
    </div>
  </section>`;
}

/**
 * @param {GameClient} client
 * @param {Choice | "throw" | null} best
 */
function turn(client, best) {
  const { state, mover } = client;
  const lying = state.dice.length ? state.dice : state.last?.kind === "roll" ? state.last.dice : [];
  const kept = placesOf(client.kept, state.dice);
  // What the throw on show did to the turn before it, at a table with no touch.
  const ended = state.moves.at(-2);
  return [
    state.dice.length > 0 && ended?.automatic && html`<p class="large-ended">${ended.call}</p>`,
    html`<div class="large-name" style=${{ "--letters": [...(state.thrower ?? "")].length }}>
      ${playerName(state.thrower)}<small>${number(mover?.total ?? 0)}</small>
    </div>`,
    lying.length > 0 &&
      html`<span class="dice">${lying.map((value, place) => die(value, kept.includes(place) && "kept"))}</span>`,
    assumedKeep(client),
    !state.dice.length && state.call && html`<p class="large-call">${state.call}</p>`,
    state.dice.length > 0 && best === "throw" && html`<p class="large-call">${state.last?.call}</p>`,
    best === "throw" && html`<p class="large-advice">${tr("Throw again")}</p>`,
    best &&
      best !== "throw" &&
      html`<button type="button" class="large-advice" data-key=${best.move} data-move
        onclick=${() => client.move(best.move)}>${choiceLabel(best)}</button>`,
    !best && html`<p class="large-call">${state.prompt}</p>`,
  ];
}
