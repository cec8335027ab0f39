import { post } from "../lib/api.js";
import { goTo } from "../lib/host.js";
import { isLastThrowOnly } from "../lib/last-throw.js";
import { messageOf, toast } from "../lib/toast.js";

/**
 * Opens a game with the same players and rules, which the next of them starts.
 * @param {string} id
 * @param {import("../lib/state.js").GameState} [state] That game's, where the page has it.
 */
export async function playAgain(id, state) {
  try {
    const next = await post(`api/games/${id}/rematch`, {
      rotate: true,
      last_throw_only: state && isLastThrowOnly(state),
    });
    goTo(`games/${next.id}`);
  } catch (error) {
    toast(messageOf(error));
  }
}
