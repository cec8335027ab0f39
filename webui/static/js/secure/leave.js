// The plain page that leads to HTTPS. A browser stores apart for the two, so what it holds here goes along.

import { pageData } from "../lib/page-data.js";
import { recall, storedUnder } from "../lib/storage.js";
import { proof, withKeyInQuery } from "./link.js";

const { arrival, page } = pageData();
const go = /** @type {HTMLAnchorElement} */ (document.getElementById("go"));
const stored = JSON.stringify(
  storedUnder("")
    .sort()
    .map((key) => [key, recall(key)]),
);

function aim() {
  const to = withKeyInQuery(page + location.hash);
  go.href = `${arrival}#${new URLSearchParams({ to, stored, proof: proof() })}`;
}

aim();
addEventListener("hashchange", aim);
document.getElementById("waiting")?.toggleAttribute("hidden", !storedUnder("outbox.").length);

// This loads only in a browser that is already past the warning.
fetch(new URL("icon.svg", arrival), { mode: "no-cors", cache: "no-store" }).then(
  () => location.replace(go.href),
  () => {},
);
