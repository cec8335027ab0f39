// Gets the whole app onto the phone, however often the download breaks.

import { tr } from "../app/static/js/lib/language.js";
import { HOME } from "./names.js";
import { download, published, switchTo } from "./releases.js";
import { showCover } from "./signs.js";

const RETRY_MS = [1000, 2000, 5000, 10_000];
const ONCE = tr("This happens once. Afterwards Pipsight works with no network.");

export async function install() {
  let share = 0;
  const showProgress = (now = share) => {
    share = now;
    showCover(tr("Getting Pipsight"), ONCE, { share });
  };
  for (let failures = 0; ; failures++) {
    showProgress();
    try {
      // In a private window WebKit spoils a cache that nothing holds open during a reload. The worker holds it.
      await startServiceWorker();
      const release = await published();
      await download(release, (now) => now - share >= 0.02 && showProgress(now));
      await switchTo(release);
      await startServiceWorker();
      return release;
    } catch (error) {
      await new Promise((resolve) => {
        const offer = { label: tr("Try now"), action: () => resolve(null) };
        showCover(tr("The download has stopped"), explain(error), { share, offer, rescue: true });
        addEventListener("online", resolve, { once: true });
        setTimeout(resolve, RETRY_MS[failures] ?? RETRY_MS.at(-1));
      });
    }
  }
}

/** Resolves once this window's requests go to the service worker, which they do not after a forced reload. */
export async function startServiceWorker() {
  const { serviceWorker } = navigator;
  // Another app's worker may have a folder above this one.
  const known = await serviceWorker.getRegistration(HOME);
  const registration =
    known?.scope === HOME.href ? known : await serviceWorker.register(new URL("sw.js", HOME));
  const worker = registration.active ?? registration.waiting ?? registration.installing;
  while (worker?.state !== "activated") {
    if (!worker || worker.state === "redundant") throw new Error(tr("The service worker did not start."));
    await new Promise((resolve) => worker.addEventListener("statechange", resolve, { once: true }));
  }
  await tellServiceWorker("running", worker);
}

/** @param {"running" | "failed"} news How this release has fared. The answer is whether it is given up. */
export function tellServiceWorker(news, worker = navigator.serviceWorker.controller) {
  return new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = ({ data }) => resolve(data);
    if (worker) worker.postMessage(news, [port2]);
    else resolve(null);
  });
}

/** @param {unknown} error */
function explain(error) {
  if (error instanceof DOMException && error.name === "QuotaExceededError")
    return tr(
      "This phone's storage is full. Pipsight needs about 80 MB. Free some space, and it will carry on.",
    );
  if (error instanceof DOMException && error.name === "SecurityError")
    return tr(
      "This browser will not keep an app from this address. It needs HTTPS with a trusted certificate.",
    );
  const cause =
    error instanceof TypeError ? tr("There is no network.") : /** @type {Error} */ (error).message;
  return tr("{cause} What has arrived is kept, and Pipsight will carry on by itself.", { cause });
}
