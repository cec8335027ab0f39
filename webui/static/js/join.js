// The page of a browser without the key: it shows a code, and waits for a phone to approve it.

import { post } from "./lib/api.js";
import { thisTab } from "./lib/storage.js";
import { withKeyInQuery } from "./secure/link.js";

const POLL_MS = 1500;
const EXPIRED = 404;

async function poll() {
  const problem = document.getElementById("problem");
  try {
    const ticket = thisTab.recall("join") ?? (await post("join/codes"));
    thisTab.remember("join", ticket);
    showCode(ticket.code);
    const { approved } = await post("join/claim", { token: ticket.token });
    problem.textContent = "";
    if (approved) {
      thisTab.remember("join", null);
      location.reload();
      return;
    }
  } catch (error) {
    if (error.status === EXPIRED) thisTab.remember("join", null);
    else if (problem.textContent !== error.message) problem.textContent = error.message;
  }
  setTimeout(poll, POLL_MS);
}

function showCode(code) {
  const element = document.getElementById("code");
  const grouped = `${code.slice(0, 3)} ${code.slice(3)}`;
  if (element.textContent !== grouped) element.textContent = grouped;
}

function joinByLink() {
  if (location.hash.startsWith("#key=")) location.replace(withKeyInQuery(location.href));
}

addEventListener("hashchange", joinByLink);
joinByLink();
poll();
