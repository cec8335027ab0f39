import { get, post } from "../lib/api.js";
import { button, field, segments, toggle } from "../lib/controls.js";
import { element, h, redraw } from "../lib/dom.js";
import { confirmSheet, openSheet } from "../lib/sheet.js";
import { callsAreSpoken, canSpeak, setCallsSpoken } from "../lib/speech.js";
import { recall, remember } from "../lib/storage.js";
import { toast } from "../lib/toast.js";
import { openInvite } from "./invite.js";

const THEMES = [
  { value: "system", label: "Automatic" },
  { value: "light", label: "Light" },
  { value: "dark", label: "Dark" },
];

export const shortcutsAreOn = () => recall("shortcuts", true);

export async function openSettings() {
  const host = element("div", { class: "stack" });
  const sheet = openSheet(
    "Settings",
    h("h3", { class: "eyebrow" }, "This device"),
    field(
      "Colours",
      segments("Colours", THEMES, recall("theme", "system"), setTheme),
      "Light is the easiest to read in the sun.",
    ),
    canSpeak && toggle("Spoken calls", callsAreSpoken(), setCallsSpoken, "Says each move aloud."),
    toggle(
      "Keyboard shortcuts",
      shortcutsAreOn(),
      (on) => remember("shortcuts", on),
      "1 to 6 tap dice in, Space takes the marked choice, H holds, M is a miss, U undoes, P takes a photo.",
    ),
    h("div", { ref: (holder) => void holder?.append(host) }),
  );
  const invite = await get("api/invite").catch(() => null);
  if (invite) redraw(host, hostSettings(invite, sheet));
}

function setTheme(theme) {
  remember("theme", theme);
  dispatchEvent(new CustomEvent("pipsight:theme", { detail: theme }));
}

function hostSettings(invite, sheet) {
  const photos = invite.keep_photos
    ? "Photos of dice are kept on the computer that runs Pipsight, without their location."
    : "Photos are read and thrown away. None is stored.";
  const key = invite.key_renewable
    ? button("Renew the key", () => renewKey(sheet), { look: "danger" })
    : h(
        "p",
        { class: "soft small" },
        "The key was given when Pipsight was started, so it can only be changed there.",
      );
  return [h("h3", { class: "eyebrow" }, "Everyone"), h("p", null, photos), key];
}

async function renewKey(sheet) {
  const warning = "The old link and QR code stop working. Every other phone and TV has to join again.";
  if (!(await confirmSheet("Renew the key?", warning, "Renew"))) return;
  try {
    await post("api/key");
    sheet.close();
    openInvite();
  } catch (error) {
    toast(error.message);
  }
}
