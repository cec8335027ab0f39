import { locale, tr } from "./language.js";
import { soundIsOn } from "./sound.js";
import { recall, remember, thisTab } from "./storage.js";

export const canSpeak = "speechSynthesis" in window;

function utter(text) {
  const utterance = new SpeechSynthesisUtterance(text);
  utterance.lang = locale;
  speechSynthesis.speak(utterance);
}

/** Until someone chooses, they are spoken while this device is propped up as the camera. */
export function callsAreSpoken() {
  return canSpeak && recall("speak", thisTab.recall("camera-on", false));
}

/** Browsers keep a page silent until it has had a tap. */
export function speechIsBlocked() {
  return (callsAreSpoken() || soundIsOn()) && navigator.userActivation?.hasBeenActive === false;
}

/** Call this inside a tap. */
export function setCallsSpoken(spoken) {
  remember("speak", spoken);
  if (spoken) say(tr("Calls are on."));
  else speechSynthesis.cancel();
}

/** Speaks if calls are on. A backlog is dropped: a late call is worse than none. */
export function say(text) {
  if (callsAreSpoken() && speechSynthesis.pending) speechSynthesis.cancel();
  sayNext(text);
}

/** For what belongs to the last call, and so must not cut it off. */
export function sayNext(text) {
  if (callsAreSpoken()) utter(text);
}

/** For what is not worth a wait. */
export function sayIfQuiet(text) {
  if (callsAreSpoken() && !speechSynthesis.speaking) utter(text);
}

// iOS stays silent until the page has spoken once inside a tap.
addEventListener("click", () => callsAreSpoken() && utter(""), { once: true, capture: true });
