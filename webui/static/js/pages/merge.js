// On a player's page: another spelling's games come to count as theirs, or stop doing so.

import { post, request } from "../lib/api.js";
import { replacePage } from "../lib/host.js";
import { pageData } from "../lib/page-data.js";
import { messageOf, toast } from "../lib/toast.js";

const { name } = pageData();

/** @param {Promise<unknown>} change */
const showAfter = (change) =>
  change.then(
    () => replacePage(`player?${new URLSearchParams({ name })}`),
    (error) => toast(messageOf(error)),
  );

document.getElementById("merge")?.addEventListener("submit", (event) => {
  event.preventDefault();
  const other = new FormData(/** @type {HTMLFormElement} */ (event.target)).get("other");
  showAfter(post("api/merges", { name: other, into: name }));
});
for (const control of document.querySelectorAll("[data-separate]")) {
  const query = new URLSearchParams({ name: String(control.getAttribute("data-separate")) });
  control.addEventListener("click", () => showAfter(request("DELETE", `api/merges?${query}`)));
}
