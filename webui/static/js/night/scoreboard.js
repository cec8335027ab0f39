// The TV: every table, and the standings.

import { soundButton } from "../board/sound-button.js";
import { iconButton } from "../lib/controls.js";
import { html, redraw } from "../lib/dom.js";
import { tr } from "../lib/language.js";
import { fitText } from "../pages/fit.js";
import { gaps, Prizes, RoundHeading, ranking, Standings, TablePanel } from "./parts.js";
import { Room, sittings } from "./room.js";

/** @import { RoomState } from "./room.js" */

const ROWS_IN_A_COLUMN = 24;

/** @param {Room} room */
function board({ night, trouble }) {
  const rows = ranking(night);
  const length = Math.ceil(rows.length / Math.ceil(rows.length / ROWS_IN_A_COLUMN));
  const columns = rows.flatMap((_, at) => (at % length ? [] : [rows.slice(at, at + length)]));
  const tables = sittings(night).map(
    (sitting, at) =>
      html`<${TablePanel} night=${night} number=${at + 1} sitting=${sitting} live=${night.tables[at]} />`,
  );
  const fullScreen = () =>
    document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen();
  const across = tables.length > 8 && columns.length === 1 ? 3 : tables.length > 3 ? 2 : 1;
  return html`<header class=${["row spread", night.card.rung && !night.finished && "rung"]}>
      <${RoundHeading} night=${night} />
      <p role="status">${trouble || news(night)}</p>
      ${soundButton()} ${document.fullscreenEnabled && iconButton("tv", tr("Full screen"), fullScreen)}
      <h2 class="visually-hidden">${tr("Tables and standings")}</h2>
    </header>
    ${night.finished ? html`<${Prizes} night=${night} />` : html`<div class="night-tables" style=${{ "--across": across }}>${tables}</div>`}
    <section class="panel night-ranks" aria-label=${tr("Standings")}>
      ${columns.map((column) => html`<${Standings} night=${night} rows=${column} />`)}
    </section>`;
}

/** @param {RoomState} night */
function news(night) {
  const { finished, card, round_begun: begun } = night;
  const [gap] = gaps(night);
  if (finished) return gap?.text ?? tr("Thank you for playing!");
  if (card.rung) return tr("The bell! Finish your turn.");
  if (gap && (begun || gap.round === card.round - 1)) return gap.text;
  return begun ? "" : tr("Find your table. Partners sit opposite.");
}

/**
 * Shows a night in `holder`, and follows it.
 * @param {RoomState} night
 * @param {HTMLElement} holder
 * @param {() => unknown} [onDeleted]
 * @returns {() => void} Stops following it.
 */
export function showNight(night, holder, onDeleted) {
  /** Nobody scrolls a TV, so the type takes whatever size fits. */
  function fit() {
    const { style } = document.documentElement;
    if (innerWidth < innerHeight) style.removeProperty("font-size");
    else fitText(holder, document.documentElement, { least: 8, most: innerHeight / 24 });
  }
  let fitted = "";
  const room = new Room(night, (now) => {
    redraw(holder, board(now));
    // Points alone move nothing, and type that changed size at every throw would be hard to read.
    const layout = `${now.night.version} ${now.night.round_begun} ${now.trouble}`;
    if (layout !== fitted) fit();
    fitted = layout;
    if (now.deleted) onDeleted?.();
  });
  function dropSoundButton() {
    redraw(holder, board(room));
    fit();
  }
  addEventListener("resize", fit);
  addEventListener("click", dropSoundButton);
  return () => {
    room.end();
    removeEventListener("resize", fit);
    removeEventListener("click", dropSoundButton);
  };
}
