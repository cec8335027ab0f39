// The prize sheet, to print or to share.

import { button } from "../lib/controls.js";
import { html, part, redraw } from "../lib/dom.js";
import { date, listed, meaning, tr } from "../lib/language.js";
import { pageData } from "../lib/page-data.js";
import { openSheet } from "../lib/sheet.js";
import { gaps, Prizes, prizeWords, ranking, Standings } from "./parts.js";
import { Room } from "./room.js";

/** @import { Night } from "./room.js" */

/** @param {Night} night */
function asMessage(night) {
  const prizes = night.card.prizes
    .map((prize) => prizeWords(night, prize))
    .filter(({ names }) => names.length)
    .map(({ title, names, figure }) =>
      tr("{prize}: {names} ({figure})", { prize: title, names: listed(names), figure }),
    );
  const players = ranking(night).map(({ name, wins, losses, buncos, minis }) =>
    tr("{name}: won {wins}, lost {losses}, Buncos {buncos}, minis {minis}", {
      name,
      wins,
      losses,
      buncos,
      minis,
    }),
  );
  const warnings = gaps(night).map(({ text }) => text);
  return [
    tr("Bunco night, {date}", { date: date(String(night.started)) }),
    ...warnings,
    "",
    ...prizes,
    "",
    ...players,
  ].join("\n");
}

/**
 * A page on plain HTTP has neither the share sheet nor the clipboard, so there the text is offered to copy.
 * @param {Night} night
 */
async function share(night) {
  const text = asMessage(night);
  try {
    await navigator.share({ text });
  } catch (error) {
    if (/** @type {Error} */ (error).name === "AbortError") return;
    const copy = () => {
      sheet.element.querySelector("textarea")?.select();
      if (document.execCommand("copy"))
        sheet.show(html`<p role="status">${tr("Copied. Paste it into a message.")}</p>`);
    };
    const sheet = openSheet(
      tr("Share the prizes"),
      html`<textarea rows="10" readonly aria-label=${tr("The prizes as text")} value=${text} />
        ${button(tr(meaning("verb", "Copy")), copy, { look: "primary" })}`,
    );
  }
}

new Room(pageData().night, ({ night }) =>
  redraw(
    part("night"),
    html`<header>
        <h1>${night.finished ? tr("Bunco night's prizes") : tr("The prizes so far")}</h1>
        <p class="soft">${date(String(night.started))}</p>
      </header>
      <div class="row fill no-print">
        <a class="button" href="nights/${night.id}">${tr("Back")}</a>
        ${button(tr("Print"), () => print(), { icon: "print" })}
        ${button(tr(meaning("verb", "Share")), () => share(night), { icon: "share", look: "primary" })}
      </div>
      ${gaps(night).map(({ text }) => html`<p class="notice warning">${text}</p>`)}
      <${Prizes} night=${night} />
      <section class="panel" aria-label=${tr("Every player")}><${Standings} night=${night} /></section>`,
  ),
);
