// The throw for who starts. The server says who throws next and when it is settled.

import { post } from "../lib/api.js";
import { button } from "../lib/controls.js";
import { dice, diePad, FACES } from "../lib/dice.js";
import { h, playerName, rich } from "../lib/dom.js";
import { tr } from "../lib/language.js";
import { openSheet } from "../lib/sheet.js";
import { toast } from "../lib/toast.js";

const sum = ([first, second]) => first + second;
const randomFace = () => FACES[Math.floor(Math.random() * FACES.length)];

export function openOpeningThrow(plan) {
  const { players } = plan;
  const sheet = openSheet(tr("Who starts?"));
  let throws = [];
  let hand = [];
  let opening = { thrower: 0, order: null };
  let asking = false;

  async function record(next) {
    if (asking) return;
    asking = true;
    try {
      opening = await post("api/who-starts", {
        seats: players.length,
        totals: next.map(({ faces }) => sum(faces)),
      });
      throws = next;
      plan.seat(opening.order?.map((seat) => players[seat]) ?? players);
    } catch (error) {
      toast(error.message);
    }
    hand = [];
    asking = false;
    draw();
  }

  const recordThrow = (faces) => record([...throws, { seat: opening.thrower, faces }]);

  function tap(face) {
    if (asking) return;
    hand = [...hand, face];
    if (hand.length === 2) recordThrow(hand);
    else draw();
  }

  function draw() {
    const line = ({ seat, faces }) =>
      h(
        "li",
        null,
        h("span", { class: "grow" }, playerName(players[seat].name, { clipped: true })),
        dice(faces),
        h("b", null, sum(faces)),
      );
    const back = button(tr("Undo"), () => record(hand.length ? throws : throws.slice(0, -1)), {
      icon: "undo",
      disabled: !throws.length && !hand.length,
    });
    sheet.show(
      h(
        "p",
        { class: "soft" },
        tr("Everyone throws two dice. The lowest total starts, and a tie throws again."),
      ),
      throws.length > 0 && h("ol", { class: "plain opening-throws" }, throws.map(line)),
      opening.order ? settled(back) : nextThrow(back),
    );
  }

  const settled = (back) => [
    h(
      "p",
      { class: "opening-thrower", role: "status" },
      rich("{name} starts!", { name: playerName(players[opening.order[0]].name) }),
    ),
    h("div", { class: "row fill" }, back, button(tr("Done"), sheet.close, { look: "primary" })),
  ];

  const nextThrow = (back) => [
    h(
      "p",
      { class: "opening-thrower row spread", role: "status" },
      playerName(players[opening.thrower].name),
      dice([hand[0] ?? 0, 0]),
    ),
    diePad(tr("Tap in a die"), tap),
    h(
      "div",
      { class: "row fill" },
      back,
      button(tr("Let the phone throw"), () => recordThrow([randomFace(), randomFace()])),
    ),
  ];

  draw();
}
