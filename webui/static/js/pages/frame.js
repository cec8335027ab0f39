// What every page with the top bar needs.

import { sendLeftMoves } from "../game/left-moves.js";
import { fillPictures } from "../lib/pictures.js";
import { openInvite } from "../sheets/invite.js";
import { localTime } from "./times.js";

for (const button of document.querySelectorAll("[data-invite]")) button.addEventListener("click", openInvite);
for (const time of document.querySelectorAll("time[datetime]")) time.textContent = localTime(time.dateTime);
fillPictures(document);
sendLeftMoves();

// The back button would otherwise bring back the scores as they were.
addEventListener("pageshow", (event) => event.persisted && location.reload());
