import { get } from "../lib/api.js";
import { button, field, segments, toggle } from "../lib/controls.js";
import { h, html, useEffect, useState } from "../lib/dom.js";
import { hasServer } from "../lib/host.js";
import { renewKey } from "../lib/key.js";
import { modeSwitch } from "../lib/mode.js";
import { confirmSheet, openSheet } from "../lib/sheet.js";
import { setSound, soundIsOn } from "../lib/sound.js";
import { callsAreSpoken, canSpeak, setCallsSpoken } from "../lib/speech.js";
import { recall, remember } from "../lib/storage.js";
import { messageOf, toast } from "../lib/toast.js";
import { openInvite } from "./invite.js";

const THEMES = [
  { value: "system", label: "Automatic" },
  { value: "light", label: "Light" },
  { value: "dark", label: "Dark" },
];
const KEYS =
  "1 to 6 tap dice in, Space takes the best choice, H holds, M is a miss, U undoes, P takes a photo.";

/** @returns {boolean} */
export const shortcutsAreOn = () => recall("shortcuts") ?? true;

export function openSettings() {
  const sheet = openSheet(
    "Settings",
    html`<h3 class="eyebrow">This device</h3>`,
    modeSwitch(),
    field(
      "Colours",
      segments("Colours", THEMES, recall("theme") ?? "system", setTheme),
      "Light is the easiest to read in the sun.",
    ),
    toggle("Sounds", soundIsOn(), setSound, "A tune for a great throw, a bust and the win."),
    canSpeak && toggle("Spoken calls", callsAreSpoken(), setCallsSpoken, "Says each move aloud."),
    toggle("Keyboard shortcuts", shortcutsAreOn(), (on) => remember("shortcuts", on), KEYS),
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
    const warning = "The old link and QR code stop working. Every other phone and TV has to join again.";
    if (!(await confirmSheet("Renew the key?", warning, "Renew"))) return;
    try {
      await renewKey();
      close();
      openInvite();
    } catch (error) {
      toast(messageOf(error));
    }
  }

  const photos = server.keep_photos
    ? "Photos of dice are kept on the computer that runs Pipsight, without their location."
    : "Photos are read and thrown away. None is stored.";
  return [
    html`<h3 class="eyebrow">Everyone</h3>
      <p>${photos}</p>`,
    server.key_renewable
      ? button("Renew the key", renew, { look: "danger" })
      : html`<p class="soft small">The key was given when Pipsight was started, so it can only be changed there.</p>`,
  ];
}
