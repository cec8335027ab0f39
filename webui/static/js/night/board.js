import { keepAwake } from "../lib/awake.js";
import { part } from "../lib/dom.js";
import { pageData } from "../lib/page-data.js";
import { Stream } from "../lib/stream.js";
import { showNight } from "./scoreboard.js";

/** @type {{night: import("./room.js").RoomState, follows?: boolean}} */
const { night, follows } = pageData();

showNight(night, part("night"));
keepAwake();
if (follows) {
  const follow = (/** @type {{current: string | null}} */ { current }) =>
    current !== night.id && location.replace("board");
  new Stream("api/events").on("games", follow);
}
