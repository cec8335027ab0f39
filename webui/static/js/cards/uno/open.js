// Tapping in the doublet that opens a round, and who laid it.

import { button } from "../../lib/controls.js";
import { h, playerName } from "../../lib/dom.js";
import { tr } from "../../lib/language.js";
import { draftLine, halfPad, keypad, STEP } from "./pad.js";
import { COLOURS, lookOf, printing, tilePicture } from "./tiles.js";

export function opening(table, draft) {
  const { card, players } = table.state;
  const { colour, codes } = draft.now;
  const [first, second] = draft.halves;
  const line = (instruction) => draftLine(draft, tilePicture(draft.halves), instruction);
  if (!first) {
    const pad = halfPad(
      card.halves.filter((half) => half.opens),
      draft,
    );
    return [line(colour ? COLOURS[colour].whichNumber : tr("Tap in one half of the opening doublet.")), pad];
  }
  if (!second) {
    const key = (half) => ({
      name: half.label,
      look: lookOf(half),
      content: printing(half.face, COLOURS[half.colour].name),
      onclick: () => draft.add(half),
    });
    return [
      line(tr("Now the other half.")),
      keypad(tr("The other half"), "twins", card.halves.filter((half) => half.face === first.face).map(key)),
    ];
  }
  const opener = ({ name, left }, seat) => {
    const open = () => draft.send(`open #${seat + 1} ${codes.join(" ")}`);
    return !left && button(playerName(name, { clipped: true }), open, { look: "primary", ...STEP });
  };
  return [
    line(tr("Who laid it?")),
    h("div", { class: "row fill", role: "group", "aria-label": tr("Who laid it?") }, players.map(opener)),
  ];
}
