import { keepAwake } from "../lib/awake.js";
import { part } from "../lib/dom.js";
import { pageData } from "../lib/page-data.js";
import { showNight } from "./scoreboard.js";

/** @type {{night: import("./room.js").RoomState}} */
const { night } = pageData();

showNight(night, part("night"));
keepAwake();
