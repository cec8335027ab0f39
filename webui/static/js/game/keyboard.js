import { plainDigits } from "../lib/typed.js";
import { shortcutsAreOn } from "../sheets/settings.js";
import { markedChoice } from "./choices.js";

/** @import { Page } from "./main.js" */

/**
 * Single keys for a laptop at the table.
 * @param {Page} page
 */
export function bindKeys({ client, draft, input }) {
  /** @param {...(string | null)} moves */
  function playIfOffered(...moves) {
    const { choices, short_moves: shortMoves } = client.state;
    const offered = [...choices, ...shortMoves].find(({ move }) => moves.includes(move));
    if (offered && client.canMove) client.move(offered.move);
  }
  const takeMarked = () => playIfOffered(markedChoice(client));
  /** @type {Record<string, () => unknown>} */
  const actions = {
    " ": takeMarked,
    enter: takeMarked,
    h: () => playIfOffered("hold", "stand"),
    m: () => playIfOffered("miss", "bust"),
    u: () => client.undo(),
    p: () => (draft.isOpen || input.mayThrowEarly) && input.open(),
    backspace: () => draft.erase(),
  };

  // Else Space, meant to hold, would press the die that was last clicked.
  addEventListener("click", (event) => {
    const focused = /** @type {HTMLElement | null} */ (document.activeElement);
    if ("pointerType" in event && event.pointerType === "mouse" && focused?.matches("main button"))
      focused.blur();
  });

  addEventListener("keydown", (event) => {
    if (!isShortcut(event)) return;
    const key = plainDigits(event.key).toLowerCase();
    const own = /^[1-6]$/.test(key) ? () => draft.tap(Number(key)) : actions[key];
    const action = Reflect.get(input.webcam.keys, key) || (!input.asking && own);
    if (!action || (action === takeMarked && !markedChoice(client))) return;
    event.preventDefault();
    action();
  });
}

/** @param {KeyboardEvent} event */
function isShortcut(event) {
  const target = /** @type {Element} */ (event.target);
  if (event.repeat || event.ctrlKey || event.metaKey || event.altKey || !shortcutsAreOn()) return false;
  if (
    document.querySelector("dialog[open]") ||
    target.matches("input[type=text], input[type=number], select")
  )
    return false;
  const activates = event.key === " " || event.key === "Enter";
  return !(activates && target.matches("a, button, input, summary"));
}
