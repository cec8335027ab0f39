import { button } from "../../lib/controls.js";
import { h } from "../../lib/dom.js";
import { meaning, tr } from "../../lib/language.js";
import { openSheet } from "../../lib/sheet.js";
import { counting } from "./count.js";
import { currentDraft } from "./draft.js";
import { laying } from "./lay.js";
import { opening } from "./open.js";

const PHASES = { opening, playing: laying };

export function input(state, table) {
  const draft = currentDraft(table);
  const offered = (...kinds) => state.choices.filter(({ kind }) => kinds.includes(kind));
  const buttons = (choices, look) =>
    choices.length > 0 &&
    h(
      "div",
      { class: "row fill" },
      choices.map(({ move, label }) =>
        button(h("span", { class: "name" }, label), () => table.move(move), { look, "data-key": move }),
      ),
    );

  const outs = offered("out");
  const inPlay = state.card.phase !== "counting";
  const countsNow = !inPlay || draft.now.early;
  const askWhoIsOut =
    countsNow && outs.length > 0 && !draft.now.blocked && state.card.counted.every((points) => points === null);
  const playOn = inPlay && button(tr("Back to the tiles"), () => draft.clear(), { look: "quiet" });
  if (askWhoIsOut) {
    const blocked = button(tr("Nobody: the round was blocked"), () => draft.change({ blocked: true }));
    return h(
      "div",
      { class: "stack uno-input" },
      h("h2", null, tr("Who went out?")),
      buttons(outs, "primary"),
      blocked,
      playOn,
    );
  }
  const blocks = offered("block");
  if (blocks.length > 0) {
    return h("div", { class: "stack uno-input" }, buttons(blocks, "primary large"), buttons(offered("uno", "catch")));
  }
  const countEarly = () => draft.change({ codes: [], colour: null, early: true });
  const challenges = offered("challenge");
  return h(
    "div",
    { class: "stack uno-input" },
    buttons(offered("uno", "catch")),
    challenges.length > 0 &&
      button(tr("Challenge the Wild Draw 4"), () => openChallenge(table, challenges), { icon: "flag" }),
    (countsNow ? counting : PHASES[state.card.phase])(table, draft),
    draft.now.refusal && h("p", { class: "notice error", role: "alert" }, draft.now.refusal),
    buttons(countsNow ? outs : offered("draw", "pass")),
    countsNow ? playOn : outs.length > 0 && button(tr("Just count the hands"), countEarly, { look: "quiet" }),
  );
}

function openChallenge(table, outcomes) {
  const { version } = table.state;
  const answer = ({ move, label }) =>
    button(label, () => {
      sheet.close();
      table.move(move, { version });
    });
  const sheet = openSheet(
    tr(meaning("of a Wild Draw 4", "Challenge")),
    h("p", null, tr("Whoever laid it shows their hand to the challenger. What is in it?")),
    outcomes.map(answer),
  );
}
