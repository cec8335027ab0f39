import { get, post, randomId } from "../lib/api.js";
import { segments, textForm } from "../lib/controls.js";
import { h, html, rich, useState } from "../lib/dom.js";
import { tr } from "../lib/language.js";
import { openSheet } from "../lib/sheet.js";
import { messageOf, toast } from "../lib/toast.js";

/** @import { Invitation } from "../lib/state.js" */

export const openInvite = () => inviteTo();

/**
 * The QR code for phones, and the approval of a TV's code.
 * @param {string} page Where the code leads.
 */
export async function inviteTo(page = "play") {
  const sheet = openSheet(tr("Invite"));

  /** @param {string} typed */
  async function approve(typed) {
    await post("api/join", { code: typed.normalize("NFKC").replace(/[\s-]/g, "") });
    sheet.close();
    toast(tr("That screen has joined."));
  }

  try {
    const { others = [], ...first } = await get(`api/invite?page=${page}`);
    sheet.show(h(Invitation, { ways: [first, ...others], page, approve }));
  } catch (error) {
    sheet.show(html`<p class="notice error" role="alert">${messageOf(error)}</p>`);
  }
}

/** @param {{ways: Invitation[], page: string, approve: (code: string) => Promise<void>}} props */
function Invitation({ ways, page, approve }) {
  const [chosen, choose] = useState(0);
  const [at] = useState(randomId);
  const { link, address } = ways[chosen];
  const query = new URLSearchParams(chosen ? { page, address, at } : { page, at });
  const options = ways.map((way, value) => ({ value, label: way.address }));
  const selectAll = (/** @type {{target: HTMLInputElement}} */ { target }) => target.select();
  return [
    html`<img class="qr-code" src="api/invite.svg?${query}" alt=${tr("QR code that joins this game")} />
      <p>${tr("Scan this with a phone on the same Wi-Fi.")} <span class="soft">${tr("Or send it this link:")}</span></p>
      <input type="text" readonly value=${link} aria-label=${tr("Link that joins this game")} onfocus=${selectAll} />`,
    ways.length > 1 &&
      html`<details>
        <summary>${tr("Does it not open?")}</summary>
        <div class="field">
          <small>${tr("This computer has several addresses. Choose another, and scan again.")}</small>
          ${segments(tr("Address"), options, chosen, choose)}
        </div>
      </details>`,
    html`<h3>${tr("Add a TV")}</h3>
      <p>${rich("Open <b>{address}</b> on the TV, and type the code that it shows.", { address, b: { class: "name" } })}</p>`,
    textForm(tr("Code on the TV"), tr("Approve"), approve, { inputmode: "numeric" }),
  ];
}
