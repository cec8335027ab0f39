import { forScreenReaders, h, icon, meter, playerName } from "../../lib/dom.js";
import { tr } from "../../lib/language.js";

export function cardHeading(title, ...badges) {
  return h("div", { class: "row spread" }, h("h2", null, title), h("span", { class: "row" }, badges));
}

export function badge(text, look) {
  return h("span", { class: ["badge", look] }, text);
}

/** A large number with a few words over it. */
export function figure(label, value) {
  return h("p", { class: "card-figure" }, h("span", { class: "eyebrow" }, label), " ", h("b", null, value));
}

/** A player's name, marked if it is their turn or they have won or left. */
export function standingName(state, seat) {
  const { name, left } = state.players[seat];
  return h(
    "span",
    { class: "standing-name" },
    playerName(name, { clipped: true }),
    seat === state.seat && [icon("back"), forScreenReaders(", ", tr("to play"))],
    state.winners.includes(name) && [icon("trophy"), forScreenReaders(", ", tr("winner"))],
    left && badge(tr("away")),
  );
}

/** A row for each player. `describe(seat)` gives {value, under}: what stands around the name. */
export function roster(state, describe) {
  const row = (seat) => {
    const { value, under } = describe(seat);
    return h(
      "li",
      { class: seat === state.seat && "mover" },
      h(
        "div",
        { class: "roster-line" },
        standingName(state, seat),
        h("span", { class: "roster-value" }, value),
      ),
      under,
    );
  };
  return h("ol", { class: "roster plain" }, state.order.map(row));
}

/** The banked share of a goal, and after it the points at risk, hatched. */
export function raceMeter(banked, atRisk, goal) {
  return meter(banked / goal, h("span", { class: "at-risk", style: { "--share": atRisk / goal } }));
}
