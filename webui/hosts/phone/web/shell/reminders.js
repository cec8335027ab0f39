// What the home page says about keeping the games safe: one thing at a time, and seldom.

import { tr } from "../app/static/js/lib/language.js";
import { recall, remember } from "./memory.js";
import { showNotice } from "./signs.js";

/** @import { Offer } from "./signs.js" */

const BETWEEN_REMINDERS_MS = 14 * 86_400_000;
const GAMES_WORTH_A_BACKUP = 5;

const onHomeScreen = matchMedia("(display-mode: standalone), (display-mode: fullscreen)").matches;
// Only Apple's browsers have this, and only on a touch screen is there a home screen.
const inSafariTab = Reflect.get(navigator, "standalone") === false && navigator.maxTouchPoints > 0;

/** @type {any} */
let installPrompt = null;
addEventListener("beforeinstallprompt", (event) => {
  event.preventDefault();
  installPrompt = event;
});

/**
 * @param {Offer} backUp
 * @param {number[]} played When each of the latest games was last played.
 */
export function remind(backUp, played) {
  const ready = recall("said ready") ? "" : tr("Ready for the lawn: Pipsight now works with no network.");
  remember("said ready", true);
  const backedUp = recall("backed up") ?? 0;
  const unsaved = played.filter((time) => time > backedUp).length;
  if (inSafariTab && isDue("install")) {
    const how = tr(
      "Safari deletes a site's games after a week without a visit, but not an app's. Tap Share, then Add to Home Screen.",
    );
    const move = played.length
      ? tr("The app starts empty: save a backup here under History, and import it there.")
      : "";
    showNotice(sentences(ready, how, move), { onAnswer: () => postpone("install") });
  } else if (installPrompt && !onHomeScreen && isDue("install")) {
    const offer = { label: tr("Install"), action: () => installPrompt.prompt() };
    showNotice(sentences(ready, tr("Put it on your home screen.")), {
      offer,
      onAnswer: () => postpone("install"),
    });
  } else if (ready) showNotice(ready);
  else if (
    unsaved >= GAMES_WORTH_A_BACKUP &&
    isDue("backup") &&
    Date.now() - backedUp > BETWEEN_REMINDERS_MS
  ) {
    // A backup that was begun and not saved is asked for again.
    const onAnswer = (/** @type {boolean} */ taken) => taken || postpone("backup");
    showNotice(tr("Your latest games are only on this phone."), { offer: backUp, onAnswer });
  }
}

/** @param {...string} said */
const sentences = (...said) => said.filter(Boolean).join(" ");

/** @param {string} reminder */
const isDue = (reminder) => Date.now() > (recall(`remind of ${reminder}`) ?? 0);

/** @param {string} reminder */
const postpone = (reminder) => remember(`remind of ${reminder}`, Date.now() + BETWEEN_REMINDERS_MS);
