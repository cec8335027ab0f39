import { h, icon, redraw } from "../lib/dom.js";

/** Says that the page is out of touch, and what it holds back until it is in touch again. */
export function drawConnection(liveRegion, page) {
  redraw(liveRegion, connectionNotice(page));
}

function connectionNotice({ table, input }) {
  if (table.deleted)
    return h(
      "p",
      { class: "notice error" },
      "This game has been deleted. ",
      h("a", { href: "./" }, "Go to the start page"),
    );
  const unsent = [...table.unsent.map(({ move }) => move), ...(input.isUnsent ? ["a photo"] : [])];
  if (table.inTouch && !unsent.length) return slowNotice(table.outbox);
  const detail = unsent.length
    ? ["Unsent: ", h("b", null, unsent.join(", ")), ". It goes as soon as you are back in range."]
    : "You can play on: moves are kept until you are back in range.";
  return h(
    "p",
    { class: "notice warning connection" },
    icon("offline"),
    h("span", null, h("b", null, "Out of touch. "), detail),
  );
}

function slowNotice({ slow, moves }) {
  if (!slow || !moves.length) return null;
  return h(
    "p",
    { class: "notice connection" },
    icon("clock"),
    `Sending ${moves.map(({ move }) => move).join(", ")}…`,
  );
}
