import { get } from "../lib/api.js";
import { button, textForm } from "../lib/controls.js";
import { html, icon } from "../lib/dom.js";
import { ownAddress } from "../lib/host.js";
import { openSheet } from "../lib/sheet.js";
import { recall, remember } from "../lib/storage.js";
import { toast } from "../lib/toast.js";

/** @import { GameState } from "../lib/state.js" */

/**
 * The game as a QR code, a link and a file, so that play can go on in another Pipsight.
 * @param {Pick<GameState, "id">} state
 */
export async function openSend({ id }) {
  const sheet = openSheet("Send this game");

  /** @param {string} address */
  async function showFor(address) {
    const { link, qr } = await get(`api/games/${id}/link?to=${encodeURIComponent(address)}`);
    sheet.show(html`
      ${
        qr
          ? html`<img class="qr-code" style=${{ width: "min(100%, 60vh)" }} src=${qr} alt="QR code of this game" />
              <p>Scan this with the other phone's camera. Play goes on there, and a copy stays here.</p>`
          : html`<p>This game is too long for a QR code. Send it as a link or a file.</p>`
      }
      <div class="row fill">
        ${button("share" in navigator ? "Share the link" : "Copy the link", () => passOn(link, sheet.element))}
        <a class="button" href="api/games/${id}/export.json" download>${icon("download")}Save a file</a>
      </div>
      <input type="text" readonly value=${link} aria-label="Link to this game" />
      <p class="soft">To send it to a Pipsight at another address, enter that address:</p>
      ${textForm("The other Pipsight's address", "Use", aimAt, { inputmode: "url", placeholder: address })}
    `);
  }

  /** @param {string} typed */
  async function aimAt(typed) {
    const address = wholeAddress(typed) ?? ownAddress();
    await showFor(address);
    remember("send-to", address);
  }

  await showFor(recall("send-to") ?? ownAddress()).catch((error) =>
    sheet.show(html`<p class="notice error" role="alert">${error.message}</p>`),
  );
}

/**
 * A server has a port and plain HTTP, and the phone app is always under HTTPS.
 * @param {string} typed
 */
function wholeAddress(typed) {
  const address = typed.trim().replace(/[?#].*/, "");
  if (!address) return null;
  return address.includes("://") ? address : `${/:\d+/.test(address) ? "http" : "https"}://${address}`;
}

/**
 * @param {string} link
 * @param {HTMLElement} sheet
 */
async function passOn(link, sheet) {
  try {
    if (navigator.share) return await navigator.share({ title: "A game of dice", url: link });
    await navigator.clipboard.writeText(link);
    toast("The link is copied.");
  } catch (error) {
    if (error instanceof DOMException && error.name === "AbortError") return;
    // A page on plain HTTP has no clipboard.
    sheet.querySelector("input")?.select();
    toast("The link is selected. Copy it from there.");
  }
}
