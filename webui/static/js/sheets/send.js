import { get } from "../lib/api.js";
import { button, textForm } from "../lib/controls.js";
import { html, icon, rich } from "../lib/dom.js";
import { hasServer, ownAddress } from "../lib/host.js";
import { meaning, tr } from "../lib/language.js";
import { openSheet } from "../lib/sheet.js";
import { recall, remember } from "../lib/storage.js";
import { toast } from "../lib/toast.js";

/** @import { GameState } from "../lib/state.js" */

/**
 * The game as a QR code, a link and a file, so that play can go on in another Pipsight.
 * @param {Pick<GameState, "id">} state
 */
export async function openSend({ id }) {
  const sheet = openSheet(tr("Send this game"));

  const file = html`<a class="button" href="api/games/${id}/export.json" download>${icon("download")}${tr("Save a file")}</a>`;

  /** @param {string} address As it was typed or pasted. */
  async function showFor(address) {
    const own = await addressForOthers();
    const wanted = encodeURIComponent(address.trim() || own);
    const { link, to, qr } = await get(`api/games/${id}/link?to=${wanted}`);
    // This Pipsight's own address is not kept, since it changes with the network.
    const elsewhere = to !== own;
    remember("send-to", elsewhere ? to : null);
    sheet.show(html`
      ${
        qr
          ? html`<img class="qr-code" style=${{ width: "min(100%, 60vh)" }} src=${qr} alt=${tr("QR code of this game")} />
              <p>${tr("Scan this with the other phone's camera. Play goes on there, and a copy stays here.")}</p>`
          : html`<p>${tr("This game is too long for a QR code. Send it as a link or a file.")}</p>`
      }
      <div class="row fill">
        ${button("share" in navigator ? tr("Share the link") : tr("Copy the link"), () => passOn(link, sheet.element))}
        ${file}
      </div>
      <input type="text" readonly value=${link} aria-label=${tr("Link to this game")} />
      <p class="soft" style=${{ overflowWrap: "anywhere" }}>${rich("The link leads to <b>{address}</b>. To send it to another Pipsight, enter that one's address:", { address: to })}</p>
      ${textForm(tr("The other Pipsight's address"), tr(meaning("verb", "Use")), showFor, { inputmode: "url", maxlength: null })}
      ${elsewhere && button(tr("Use this Pipsight's own address"), () => showFor(""), { look: "quiet" })}
    `);
  }

  await showFor(recall("send-to") ?? "")
    .catch((error) => (error.status === 400 ? showFor("") : Promise.reject(error)))
    .catch((error) => sheet.show(html`<p class="notice error" role="alert">${error.message}</p>`, file));
}

/** The address in the computer's own browser would lead a phone to itself. */
async function addressForOthers() {
  const isLoopback = /^(localhost|127\.[\d.]+|\[::1\])$/.test(location.hostname);
  return hasServer && isLoopback ? new URL("/", (await get("api/invite")).link).href : ownAddress();
}

/**
 * @param {string} link
 * @param {HTMLElement} sheet
 */
async function passOn(link, sheet) {
  try {
    if (navigator.share) return await navigator.share({ title: tr("A game of dice"), url: link });
    await navigator.clipboard.writeText(link);
    toast(tr("The link is copied."));
  } catch (error) {
    if (error instanceof DOMException && error.name === "AbortError") return;
    // A page on plain HTTP has no clipboard.
    sheet.querySelector("input")?.select();
    toast(tr("The link is selected. Copy it from there."));
  }
}
