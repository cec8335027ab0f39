import { post } from "../lib/api.js";
import { button, textForm } from "../lib/controls.js";
import { html, redraw, useRef, useState } from "../lib/dom.js";
import { hasServer, ownAddress, replacePage } from "../lib/host.js";
import { meaning, tr } from "../lib/language.js";
import { toast } from "../lib/toast.js";

const IMPORT_TIMEOUT_MS = 10 * 60_000;

/**
 * @param {string} path
 * @param {unknown} body
 */
async function take(path, body) {
  const { games, copies } = await post(path, body, { timeout: IMPORT_TIMEOUT_MS });
  if (games.length !== 1) return replacePage("history");
  replacePage(copies.length ? `games/${games[0]}/versions?received` : `games/${games[0]}`);
}

/** @param {string} link */
const takeLink = (link) => take("api/receive", { link });

/** The phone app's address bar does not show the link that was opened. */
async function copyLink() {
  await navigator.clipboard.writeText(`${ownAddress()}receive${location.hash}`);
  toast(tr("The link is copied."));
}

function Receive() {
  const [problem, setProblem] = useState("");
  const chooser = useRef(/** @type {HTMLInputElement | null} */ (null));
  /** @param {Error} error */
  const report = (error) => setProblem(error.message);
  /** @param {{target: HTMLInputElement}} event */
  const takeFile = ({ target }) => {
    if (target.files?.length) take("api/import", target.files[0]).catch(report);
    target.value = "";
  };
  const sent = html`<p>${tr("A game has been sent to you, with every move so far.")}</p>
    ${button(tr("Play on here"), () => takeLink(location.href).catch(report), { look: "primary", icon: "play" })}
    <p class="soft">${tr("To play on in the app on an iPhone's home screen, copy the link and paste it there, under History, Receive a game.")}</p>
    ${!hasServer && button(tr("Copy the link"), () => copyLink().catch(report))}`;
  const waiting = html`<p>${tr("On the other phone or computer, open the game's menu and choose Send this game.")}</p>
    ${textForm(tr("Paste its link"), tr(meaning("verb", "Open")), takeLink, { inputmode: "url", maxlength: null })}
    ${button(tr("Choose its file"), () => chooser.current?.click(), { icon: "up" })}
    <input type="file" accept=".json,.txt,application/json,text/plain" hidden ref=${chooser} onchange=${takeFile} />`;
  return html`${location.hash ? sent : waiting}<p class="notice error" role="alert">${problem}</p>`;
}

const draw = () =>
  redraw(/** @type {HTMLElement} */ (document.getElementById("receive")), html`<${Receive} />`);
addEventListener("hashchange", draw);
draw();
