// Names in, seating out.

import { post, randomId } from "../lib/api.js";
import { button, field, segments } from "../lib/controls.js";
import { html, part, redraw, useState } from "../lib/dom.js";
import { replacePage } from "../lib/host.js";
import { meaning, plural, tr } from "../lib/language.js";
import { pageData } from "../lib/page-data.js";
import { recall, remember } from "../lib/storage.js";
import { namesByRow } from "../lib/typed.js";

/** @import { GameKind } from "../lib/state.js" */
/** @import { Rule } from "../setup/house-rules.js" */

/** @typedef {{text: string, rules: Record<string, string | number>}} Draft */

const CHAIRS = 4;

/** @type {GameKind} */
const kind = pageData();

/**
 * One name a line, or one line with commas, as a list pasted from a message or a spreadsheet is.
 * @param {string} text
 */
function namesIn(text) {
  const rows = namesByRow(text);
  if (rows.length >= kind.min_players) return rows;
  // The cells of a single row are people too.
  return namesByRow(text.replace(rows.length > 1 ? /[,;]/g : /[\t,;]/g, "\n"));
}

/** @param {number} count */
function headcount(count) {
  if (count < kind.min_players)
    return tr("One name a line, from {least} to {most} of them.", {
      least: kind.min_players,
      most: kind.max_players,
    });
  if (count > kind.max_players)
    return tr("{count} players. There is room for {most}.", { count, most: kind.max_players });
  const tables = Math.ceil(count / CHAIRS);
  const ghosts = tables * CHAIRS - count;
  const seated = tr(plural("{count} players at one table.", "{count} players at {n} tables.", tables), {
    count,
  });
  const empty = tr(plural("A ghost fills the empty seat.", "{n} ghosts fill the empty seats.", ghosts));
  return ghosts ? `${seated} ${empty}` : seated;
}

function Setup() {
  const [draft, setDraft] = useState(/** @type {Draft} */ (recall("night") ?? { text: "", rules: {} }));
  const [id, setId] = useState(randomId);
  const [problem, setProblem] = useState("");
  const players = namesIn(draft.text);

  /** @param {Partial<Draft>} part */
  function change(part) {
    remember("night", { ...draft, ...part });
    setDraft({ ...draft, ...part });
    setId(randomId());
    setProblem("");
  }

  async function start() {
    try {
      const night = await post("api/nights", { players, rules: draft.rules, id });
      replacePage(`nights/${night.id}`);
    } catch (error) {
      setProblem(/** @type {Error} */ (error).message);
    }
  }

  /** @param {Rule} rule */
  function control(rule) {
    const { name, label, default: usual } = rule;
    const options =
      "options" in rule
        ? rule.options
        : Array.from({ length: rule.max }, (_, below) => ({ value: below + 1, label: `${below + 1}` }));
    const choose = (/** @type {string | number} */ value) =>
      change({ rules: { ...draft.rules, [name]: value } });
    return field(label, segments(label, options, draft.rules[name] ?? usual, choose));
  }

  const [sets, ...houseRules] = kind.rules.filter(({ name }) => name !== "draw");
  const oninput = (/** @type {{target: HTMLTextAreaElement}} */ { target }) => change({ text: target.value });
  return html`<h1>${tr("Bunco night")}</h1>
    <div class="panel stack">
      <label class="field">
        ${tr("Who is playing?")}
        <textarea rows="9" dir="auto" autocapitalize="words" spellcheck=${false} value=${draft.text} oninput=${oninput} />
      </label>
      <p class="soft" role="status">${headcount(players.length)}</p>
      ${control(sets)}
      <details><summary>${tr("House rules")}</summary><div class="stack">${houseRules.map(control)}</div></details>
    </div>
    <p class="notice error" role="alert">${problem || null}</p>
    ${button(tr(meaning("by lot", "Draw the seats")), start, { look: "primary large", disabled: players.length < kind.min_players })}
    <p><a href="rules/bunco#night">${tr("How a Bunco night goes")}</a></p>`;
}

redraw(part("night"), html`<${Setup} />`);
