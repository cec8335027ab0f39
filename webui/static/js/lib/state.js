// The shapes that the API sends. docs/json.md says what each key means.

/**
 * @typedef {object} Player
 * @property {string} name
 * @property {string | null} computer Its strength, or null for a person.
 * @property {"shown" | "request" | "off"} advice
 * @property {number} total
 * @property {boolean} left
 * @property {boolean} sits_out
 * @property {string[]} [members] Of a team.
 */

/**
 * @typedef {object} Choice A move on offer. With `values` or `range` it still needs a number.
 * @property {string} move
 * @property {string} kind
 * @property {string} label
 * @property {number[]} dice
 * @property {number} [points]
 * @property {number[]} [values]
 * @property {{min: number, max: number, step: number}} [range]
 */

/**
 * @typedef {object} Step A move that stands.
 * @property {number} number
 * @property {number} seat
 * @property {string} player
 * @property {string} move
 * @property {number[]} dice
 * @property {number} entry
 * @property {string} source
 * @property {boolean} corrected
 * @property {number} turn_number
 * @property {string} call
 * @property {string} kind Its verb.
 * @property {string[]} words
 * @property {Moment[]} moments
 */

/** @typedef {"big-roll" | "bunco" | "hot-dice" | "bonus" | "bust" | "round" | "game" | "win"} Moment */

/**
 * @typedef {object} WantedThrow
 * @property {number} count
 * @property {number[]} aside
 * @property {boolean} [may_be_final]
 */

/**
 * @template [Card=any]
 * @typedef {object} Position Whose move it is, and what they can do.
 * @property {string | null} turn
 * @property {number | null} seat
 * @property {string} prompt
 * @property {number[]} dice
 * @property {WantedThrow | null} waits_for
 * @property {Choice[]} choices
 * @property {Choice[]} short_moves
 * @property {Card} card
 */

/** @typedef {{move: string, value: number, cost: number, why: string}} Advice */

/**
 * @typedef {object} GameFacts
 * @property {string} id
 * @property {number} version
 * @property {string} game
 * @property {string} title
 * @property {string} unit
 * @property {Record<string, any>} rules
 * @property {Player[]} players
 * @property {Record<string, number>} totals
 * @property {boolean} finished
 * @property {boolean} ended_early
 * @property {boolean} in_last_round
 * @property {string | null} thrower The mover or, of a team, the member whose turn it is.
 * @property {boolean} party It is played at several tables, and has pages of its own.
 * @property {string[]} winners
 * @property {string} call
 * @property {Step | null} last
 * @property {{player: string, move: string, with_kept: boolean} | null} may_go_to Who else may have made the last throw.
 * @property {Step[]} moves The last thirty.
 * @property {number} move_count
 * @property {boolean} can_undo
 * @property {Advice[]} advice Best first.
 * @property {"win" | "points" | "turn-points" | "turns"} advice_aim
 * @property {boolean} advice_exact
 * @property {string | null} advice_note
 * @property {boolean} [advice_pending]
 * @property {string | null} outlook
 * @property {Record<string, number> | null} win_chance
 * @property {boolean} win_chance_exact
 * @property {boolean} [win_chance_stand_in]
 * @property {number[]} order Every seat, in playing order.
 * @property {string} started
 * @property {string} updated
 * @property {string | null} rematch
 */

/**
 * @template [Card=any]
 * @typedef {GameFacts & Position<Card>} GameState
 */

/**
 * @typedef {object} GameKind A game as the catalogue describes it.
 * @property {string} name
 * @property {string} title
 * @property {boolean} uses_dice
 * @property {boolean} lowest_wins
 */

export {};
