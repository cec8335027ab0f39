// Takes over what the browser had stored for plain HTTP, with any moves that wait, and opens the page.

import { recall, remember } from "../lib/storage.js";
import { proof } from "./link.js";

const sent = new URLSearchParams(location.hash.slice(1));
const stored = sent.get("stored");

// Every scan of a QR code brings the same again.
if (stored && sent.get("proof") === proof() && stored !== recall("carried")) {
  for (const [key, value] of JSON.parse(stored)) remember(key, recall(key) ?? value);
  remember("carried", stored);
}

const to = new URL(sent.get("to") ?? "/", location.origin);
location.replace(to.origin === location.origin ? to : location.origin);
