import { button, iconButton, segments } from "../lib/controls.js";
import { h, icon, playerName } from "../lib/dom.js";
import { meaning, tr } from "../lib/language.js";
import { adviceFor, noteAdviceChosen } from "../lib/mode.js";
import { ADVICE_MODES, playerDetail } from "../sheets/players.js";
import { openOpeningThrow } from "./opening-throw.js";
import { teamsView } from "./teams.js";

const MOST_OFFERED = 12;

const STRENGTHS = {
  easy: tr(meaning("computer's strength", "Easy")),
  medium: tr(meaning("computer's strength", "Medium")),
  hard: tr(meaning("computer's strength", "Hard")),
};

let unfolded = null;

export function lineup(plan, { strengths }) {
  const { players } = plan;
  const strengthOptions = strengths.map((value) => ({ value, label: STRENGTHS[value] }));

  function row(player, seat) {
    const { name } = player;
    const detail = playerDetail(player);
    const others = players.filter((other) => other !== player);
    const change = (changes) =>
      plan.seat(players.map((other) => (other === player ? { ...player, ...changes } : other)));
    const moveUp = () => plan.seat([...others.slice(0, seat - 1), player, ...others.slice(seat - 1)]);
    function unfold() {
      unfolded = unfolded === name ? null : name;
      plan.seat(players);
    }
    function advise(advice) {
      change({ advice: noteAdviceChosen(name, advice) });
    }
    const options = player.computer
      ? segments(tr("Strength of {name}", { name }), strengthOptions, player.computer, (computer) =>
          change({ computer }),
        )
      : segments(tr("Advice for {name}", { name }), ADVICE_MODES, adviceFor(player), advise);
    return h(
      "li",
      null,
      h(
        "div",
        { class: "seat" },
        h(
          detail ? "button" : "span",
          {
            class: "list-row",
            "data-key": `player ${name}`,
            ...(detail && { type: "button", "aria-expanded": unfolded === name, onclick: unfold }),
          },
          h("span", { class: "seat-number" }, seat + 1),
          h(
            "span",
            { class: "grow" },
            playerName(name),
            detail && h("small", null, detail, icon("pencil")),
          ),
        ),
        seat > 0 && iconButton("up", tr("Move {name} up", { name }), moveUp),
        iconButton("close", tr("Remove {name}", { name }), () => plan.seat(others)),
      ),
      unfolded === name && options,
    );
  }
  return players.length
    ? h("ol", { class: "plain lineup" }, players.map(row))
    : h("p", { class: "soft" }, tr("Add everyone in the order of play."));
}

export function morePlayers(plan, { game, remembered, strengths }) {
  const absent = plan.isFull
    ? []
    : remembered.filter(({ name }) => !plan.includes(name)).slice(0, MOST_OFFERED);
  const chip = ({ name }) =>
    button(playerName(name, { clipped: true }), () => plan.addPerson(name), {
      look: "chip",
      icon: "plus",
      "aria-label": tr("Add {name}", { name }),
    });
  function addComputer() {
    plan.addComputer(strengths[Math.floor(strengths.length / 2)]);
    unfolded = plan.players.at(-1).name;
    plan.seat(plan.players);
  }
  return [
    absent.length > 0 &&
      h("div", { class: "row", role: "group", "aria-label": tr("Earlier players") }, absent.map(chip)),
    h(
      "div",
      { class: "row fill" },
      game.uses_dice &&
        button(tr("Add a computer"), addComputer, { icon: "computer", disabled: plan.isFull }),
      plan.players.length > 1 &&
        button(tr("Throw for who starts"), () => openOpeningThrow(plan), { icon: "dice" }),
    ),
    teamsView(plan),
  ];
}
