// A QR code for each table, to show or to print.

import { button } from "../lib/controls.js";
import { html, part, redraw } from "../lib/dom.js";
import { tr } from "../lib/language.js";
import { pageData } from "../lib/page-data.js";
import { TableCode, tableName } from "./parts.js";
import { Room, sittings } from "./room.js";

new Room(pageData().night, ({ night }) => {
  const code = (/** @type {unknown} */ _, /** @type {number} */ at) =>
    html`<figure class="panel"><${TableCode} night=${night} number=${at + 1} /><figcaption>${tableName(at + 1)}</figcaption></figure>`;
  redraw(
    part("night"),
    html`<h1>${tr("A code for each table")}</h1>
      <p>${tr("One phone at each table scans its code, and keeps that table's score all night.")}</p>
      <div class="row fill no-print">
        <a class="button" href="nights/${night.id}">${tr("Back to the night")}</a>
        ${button(tr("Print"), () => print(), { icon: "print" })}
      </div>
      <div class="night-codes">${sittings(night).map(code)}</div>`,
  );
});
