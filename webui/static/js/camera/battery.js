import { tr } from "../lib/language.js";

/** @type {[number, string][]} */
const WARNINGS = [
  [0.07, tr("The battery is nearly empty. Plug it in now.")],
  [0.2, tr("The battery is low. Plug it in soon.")],
];

/**
 * Only Chromium's browsers tell the charge.
 * @param {(warning: string | null) => void} tell
 */
export async function watchBattery(tell) {
  /** @type {(EventTarget & {level: number, charging: boolean}) | undefined} */
  const battery = await Object(navigator)
    .getBattery?.()
    .catch(() => {});
  if (!battery) return;
  const check = () =>
    tell(WARNINGS.find(([level]) => !battery.charging && battery.level <= level)?.[1] ?? null);
  for (const type of ["levelchange", "chargingchange"]) battery.addEventListener(type, check);
  check();
}
