// The JSON of photos, the viewfinder and the webcam. docs/json.md describes it.

/** @import { GameState } from "../lib/state.js" */

/** @typedef {number[]} Box Left, top, right and bottom. */

/**
 * @typedef {object} SeenDie
 * @property {number} value
 * @property {Box | null} box In pixels. A die that a person added has none.
 * @property {boolean} used
 * @property {boolean} [aside] It is from an earlier throw of the turn.
 * @property {boolean} [moved] Whether it is new in its place, if that is known.
 * @property {boolean} [spare]
 * @property {string} [why] Why it is in doubt.
 */

/**
 * @typedef {object} LiveDie
 * @property {number} value
 * @property {Box} box In shares of the picture.
 * @property {boolean} thrown
 * @property {boolean} doubtful
 * @property {number} [number]
 * @property {boolean} [spare]
 */

/** @typedef {{label: string, parts: {text?: string, dice?: number[], player?: string}[]}} Option */

/**
 * @typedef {object} Question
 * @property {string} id
 * @property {string} kind
 * @property {string} reason
 * @property {string} text
 * @property {{before: string, lead: string, after: string}} words
 * @property {SeenDie[]} dice
 * @property {Option[]} options
 * @property {number} likely How many of the options, from the first, are likely.
 * @property {boolean} editable
 * @property {boolean} can_add
 */

/** @typedef {{option?: number, die?: number, value?: number, alone?: true, no_die?: true, dismiss?: true}} Answer */

/**
 * @typedef {object} Outcome
 * @property {string} photo
 * @property {number} width
 * @property {number} height
 * @property {SeenDie[]} dice
 * @property {string | null} label
 * @property {string[] | null} entered
 * @property {number | null} entered_at
 * @property {Question | null} question
 * @property {string | null} hint
 */

/**
 * @typedef {object} Sight The viewfinder's answer to a frame.
 * @property {"searching" | "reading" | "asking" | "read" | "entered"} status
 * @property {string | null} hint
 * @property {number} missing
 * @property {number} pause
 * @property {LiveDie[]} dice
 * @property {Outcome & {state: GameState} | null} outcome
 */

/**
 * @typedef {object} CameraStatus
 * @property {"server" | "browser" | null} source
 * @property {LiveDie[]} dice
 * @property {Question | null} question
 * @property {string | null} [game]
 * @property {string | null} [problem]
 * @property {string | null} [warning]
 * @property {"waiting" | "moving" | "read" | null} [activity]
 * @property {boolean} [paused]
 * @property {Box | null} [area]
 * @property {number} [held]
 * @property {string | null} [held_in]
 * @property {number | null} [take_back]
 */

/** @typedef {{kept: number[], advised: number[], mend: (value: number) => unknown}} Marks By places in the state's dice. */

export {};
