import { get, Refused } from "../lib/api.js";
import { h, meter, part, redraw } from "../lib/dom.js";
import { number, tr } from "../lib/language.js";
import { pageData } from "../lib/page-data.js";

const POLL_MS = 700;

async function follow() {
  try {
    const { progress } = await get(`api/games/${pageData().id}/review?wait=no`);
    if (progress === undefined) return location.reload();
    redraw(
      part("progress"),
      meter(progress),
      h(
        "p",
        { class: "soft" },
        tr("{share} done", { share: number(Math.floor(progress * 100) / 100, { style: "percent" }) }),
      ),
    );
  } catch (error) {
    // The page itself then says what is wrong.
    if (error instanceof Refused) return location.reload();
  }
  setTimeout(follow, POLL_MS);
}

follow();
