import { date } from "../lib/language.js";

/** A stored time, which is in UTC, in the reader's own zone and style. */
export function localTime(iso) {
  return date(iso, { dateStyle: "medium", timeStyle: "short" });
}
