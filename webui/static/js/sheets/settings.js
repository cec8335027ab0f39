import { get } from "../lib/api.js";
import { button, field, segments, toggle } from "../lib/controls.js";
import { h, html, useEffect, useState } from "../lib/dom.js";
import { hasServer } from "../lib/host.js";
import { renewKey } from "../lib/key.js";
import { tr } from "../lib/language.js";
import { modeSwitch } from "../lib/mode.js";
import { confirmSheet, openSheet } from "../lib/sheet.js";
import { setSound, soundIsOn } from "../lib/sound.js";
import { callsAreSpoken, canSpeak, setCallsSpoken } from "../lib/speech.js";
import { recall, remember } from "../lib/storage.js";
import { messageOf, toast } from "../lib/toast.js";
import { openInvite } from "./invite.js";
import { languageField } from "./language.js";

const THEMES = [
  { value: "system", label: tr("Automatic") },
  { value: "light", label: tr("Light") },
  { value: "dark", label: tr("Dark") },
];
const KEYS = tr(
  "1 to 6 tap dice in, Space takes the best choice, H holds, M is a miss, U undoes, P takes a photo.",
);

/** @returns {boolean} */
export const shortcutsAreOn = () => recall("shortcuts") ?? true;

export function openSettings() {
  const sheet = openSheet(
    tr("Settings"),
    html`<h3 class="eyebrow">${tr("This device")}</h3>`,
    languageField(),
    modeSwitch(),
    field(
      tr("Colours"),
      segments(tr("Colours"), THEMES, recall("theme") ?? "system", setTheme),
      tr("Light is the easiest to read in the sun."),
    ),
    toggle(tr("Sounds"), soundIsOn(), setSound, tr("A tune for a great throw, a bust and the win.")),
    canSpeak && toggle(tr("Spoken calls"), callsAreSpoken(), setCallsSpoken, tr("Says each move aloud.")),
    toggle(tr("Keyboard shortcuts"), shortcutsAreOn(), (on) => remember("shortcuts", on), KEYS),
    hasServer && h(ServerSettings, { close: () => sheet.close() }),
  );
}

/** @param {string} theme */
function setTheme(theme) {
  remember("theme", theme);
  dispatchEvent(new CustomEvent("pipsight:theme", { detail: theme }));
}

/** @param {{close: () => void}} props */
function ServerSettings({ close }) {
  const [server, setServer] = useState(
    /** @type {{keep_photos: boolean, key_renewable: boolean} | null} */ (null),
  );
  useEffect(() => {
    get("api/invite").then(setServer, () => {});
  }, []);
  if (!server) return null;

  async function renew() {
    const warning = tr("The old link and QR code stop working. Every other phone and TV has to join again.");
    if (!(await confirmSheet(tr("Renew the key?"), warning, tr("Renew")))) return;
    try {
      await renewKey();
      close();
      openInvite();
    } catch (error) {
      toast(messageOf(error));
    }
  }

  const photos = server.keep_photos
    ? tr("Photos of dice are kept on the computer that runs Pipsight, without their location.")
    : tr("Photos are read and thrown away. None is stored.");
  return [
    html`<h3 class="eyebrow">${tr("Everyone")}</h3>
      <p>${photos}</p>`,
    server.key_renewable
      ? button(tr("Renew the key"), renew, { look: "danger" })
      : html`<p class="soft small">${tr("The key was given when Pipsight was started, so it can only be changed there.")}</p>`,
  ];
}
