/** @import { GameClient } from "../game/client.js" */
/** @import { ThrowDraft } from "../game/throw-draft.js" */
/** @import { View } from "./dom.js" */
/** @import { GameState, Player, Position, Step } from "./state.js" */

/**
 * A game's card is the module cards/GAME.js, with css/cards/GAME.css if it needs styles. A game whose state has
 * only its sheet gets cards/default.js.
 *
 * @typedef {object} CardModule
 * @property {(state: GameState, client: GameClient | null) => View} card
 *   The scorecard. `client` is null where nobody can move: on a TV or a printed page.
 * @property {(state: GameState, client: GameClient, draft: ThrowDraft) => View} [input]
 *   Controls that stand in for the generic choices, or null to leave those.
 * @property {(position: Position & {players: Player[]}, onMove: (move: string) => unknown, old: Step | null) => View} [editor]
 *   Controls for correcting a move of an earlier position, or null to leave the generic ones.
 * @property {(state: GameState) => string | null} [progress]
 *   How far the game is, such as "Turn 4 of 13".
 * @property {(state: GameState) => {values: number[], unit: string} | null} [standing]
 *   The figures beside the names in the header, where the totals are not what players are watching.
 *   Their `unit` is in the page's language.
 * @property {(state: GameState) => string} [invitesTo]
 *   The page that Invite leads to, where that is not the game being played.
 * @property {(state: GameState) => (number | null)[]} [guests]
 *   Each seat's place on a party's guest list, which decides the player's picture.
 * @property {boolean} [fillsScreen]
 *   Whether the card is too tall to stand under the turn on a phone, and shows only on its own screen.
 * @property {(props: {state: GameState, client: GameClient}) => View} [Banner]
 *   A component that stands over the turn at all times.
 * @property {(props: {state: GameState, client: GameClient}) => View} [Finish]
 *   A component that stands in for the end of the game: the standings, the celebration and the rematch.
 * @property {boolean} [oneTap]
 *   Whether the short moves are the main way in, and the dice pad is folded away.
 * @property {boolean} [inPairs]
 *   Whether two winners are partners, and not level.
 * @property {boolean} [fixedSeats]
 *   Whether the players and the end of the game are settled elsewhere, and left out of the menu.
 */

/**
 * @param {GameState} state
 * @returns {Promise<CardModule>}
 */
export function loadCard({ game, card }) {
  return import(`../cards/${card.sheet ? "default" : game}.js`);
}
