import { h, svg } from "./dom.js";
import { meaning, tr } from "./language.js";

export const FACES = [1, 2, 3, 4, 5, 6];

const LOOKS = {
  kept: (face) => tr(meaning("a die", "{face}, kept"), { face }),
  out: (face) => tr(meaning("a die that does not count", "{face}, out"), { face }),
};

/** One die. Face 0 is an empty place; `look` is "kept" or "out". */
export function die(value, look) {
  const label = value ? (LOOKS[look]?.(value) ?? String(value)) : tr("no die yet");
  return svg(
    "svg",
    { class: ["die", look], role: "img", "aria-label": label, "data-face": value },
    svg("use", { href: `#die-${value}` }),
  );
}

export function dice(values, look) {
  return h(
    "span",
    { class: "dice" },
    values.map((value) => die(value, look)),
  );
}

/** The six faces as buttons. */
export function diePad(label, onPick) {
  const key = (face) =>
    h(
      "button",
      { type: "button", class: "die-button", "data-key": `${label} ${face}`, onclick: () => onPick(face) },
      die(face),
    );
  return h("div", { class: "die-pad", role: "group", "aria-label": label }, FACES.map(key));
}

export function ascending(values) {
  return [...values].sort((a, b) => a - b);
}

/** `values` with one die taken out for each of `taken`, or null if they are not all there. */
export function without(values, taken) {
  const rest = [...values];
  for (const value of taken) {
    const at = rest.indexOf(value);
    if (at < 0) return null;
    rest.splice(at, 1);
  }
  return rest;
}
