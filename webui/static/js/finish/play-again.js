import { post } from "../lib/api.js";
import { goTo } from "../lib/host.js";
import { messageOf, toast } from "../lib/toast.js";

/**
 * Opens a game with the same players and rules, which the next of them starts.
 * @param {string} id
 */
export async function playAgain(id) {
  try {
    const next = await post(`api/games/${id}/rematch`, { rotate: true });
    goTo(`games/${next.id}`);
  } catch (error) {
    toast(messageOf(error));
  }
}
