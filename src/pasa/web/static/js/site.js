/** What every page does: it switches language, installs the service worker, and stays fresh. */

import { root } from "./lib/addresses.js";
import { embedded, findAll } from "./lib/dom.js";
import { noteVersion } from "./transport/http.js";

const YEAR_IN_SECONDS = 365 * 24 * 3600;

const { version, cookie } = embedded("site");
const language = document.documentElement.lang;

for (const choice of /** @type {HTMLButtonElement[]} */ (findAll("button[name=language]"))) {
  choice.addEventListener("click", () => {
    // biome-ignore lint/suspicious/noDocumentCookie: plain HTTP has no cookieStore
    document.cookie = `${cookie}=${choice.value}; path=${root || "/"}; max-age=${YEAR_IN_SECONDS}; samesite=lax`;
    location.reload();
  });
}

// Absent on plain HTTP. It waits, so as to take nothing from the page's own loading.
addEventListener("load", () => {
  const address = `${root}/worker.js?${version}-${language}`;
  navigator.serviceWorker?.register(address).catch(() => {});
});

const lookForUpgrade = () =>
  !document.hidden && fetch(`${root}/healthz`).then(noteVersion, () => {});

addEventListener("reconnected", lookForUpgrade);
document.addEventListener("visibilitychange", lookForUpgrade);
