import { percent } from "../chances/percent.js";
import { seatMarks, seatToken } from "../charts/seats.js";
import { h, rich, svg } from "../lib/dom.js";
import { meaning, tr } from "../lib/language.js";
import { isFamily } from "../lib/mode.js";
import { roster } from "./parts/roster.js";

const HOURS = Array.from({ length: 12 }, (_, index) => index + 1);
const NUMERAL_RADIUS = 132;
const TOKEN_RADIUS = 12;

// Where one, two or three tokens stand under a numeral: [hours to the side, distance from the middle].
const TOKEN_PLACES = [
  [[0, 98]],
  [
    [-0.25, 98],
    [0.25, 98],
  ],
  [
    [-0.25, 98],
    [0.25, 98],
    [0, 74],
  ],
];

export function card(state) {
  const marks = seatMarks(state.players.map((player) => player.name));
  const { made } = state.card;
  const describe = (seat) => ({
    value:
      made[seat] === HOURS.length
        ? h("b", null, tr(meaning("has reached 12", "Home")))
        : rich("needs <b>{number}</b>", { number: nextHour(made[seat]) }),
  });
  return h(
    "div",
    { class: "game-card" },
    h("div", { class: "clock" }, dial(state, marks), roster(state, describe)),
  );
}

const nextHour = (made) => Math.min(made + 1, HOURS.length);

function at(hour, distance) {
  const angle = (hour / HOURS.length) * 2 * Math.PI;
  return { x: distance * Math.sin(angle), y: -distance * Math.cos(angle) };
}

function dial(state, marks) {
  const { made, target, chance } = state.card;
  const passed = state.finished ? Math.max(...made) : made[state.seat];
  const numeral = (hour) => {
    const { x, y } = at(hour, NUMERAL_RADIUS);
    const look = hour <= passed ? "passed" : hour === target && !state.finished && "target";
    return svg(
      "g",
      { class: ["clock-hour", look], transform: `translate(${x} ${y})` },
      svg("circle", { r: 18 }),
      svg("text", null, hour),
    );
  };
  const summary = state.finished
    ? tr("The dial at the end of the game")
    : tr("{name} needs {number}: {chance} of throws make it", {
        name: state.turn,
        number: target,
        chance: percent(chance),
      });
  return svg(
    "svg",
    { class: "clock-dial", viewBox: "-160 -160 320 320", role: "img", "aria-label": summary },
    svg("circle", { class: "clock-face", r: 156 }),
    svg("circle", {
      class: "clock-progress",
      r: NUMERAL_RADIUS,
      pathLength: HOURS.length,
      "stroke-dasharray": `${Math.max(passed - 1, 0)} ${HOURS.length}`,
    }),
    HOURS.map(numeral),
    state.finished ? trophy() : hub(target, chance),
    HOURS.map((hour) => tokens(state, marks, hour)),
  );
}

function hub(target, chance) {
  return svg(
    "g",
    { class: "clock-hub" },
    svg("path", { d: "M-13 -48L0 -66L13 -48Z", transform: `rotate(${(target / HOURS.length) * 360})` }),
    svg("circle", { r: 52 }),
    svg("text", { y: -29 }, tr(meaning("over the number to throw", "needs"))),
    svg("text", { class: "clock-target" }, target),
    !isFamily() && svg("text", { y: 28 }, tr("{chance} chance", { chance: percent(chance) })),
  );
}

function trophy() {
  return svg(
    "g",
    { class: "clock-hub" },
    svg("circle", { r: 52 }),
    svg("use", { href: "#icon-trophy", x: -30, y: -30, width: 60, height: 60 }),
  );
}

/** The players who need this hour. In a crowd the mover is always shown, and the rest are counted. */
function tokens(state, marks, hour) {
  const here = marks.filter(
    (_, seat) => !state.players[seat].left && nextHour(state.card.made[seat]) === hour,
  );
  here.sort((a, b) => (b.name === state.turn) - (a.name === state.turn));
  const room = TOKEN_PLACES.length;
  const shown =
    here.length > room ? [...here.slice(0, room - 1), { text: `+${here.length - room + 1}` }] : here;
  return shown.map((mark, index) => {
    const [aside, distance] = TOKEN_PLACES[shown.length - 1][index];
    return seatToken(mark, { ...at(hour + aside, distance), radius: TOKEN_RADIUS });
  });
}
