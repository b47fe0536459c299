/** Stands in for any page while the server is away, under that page's own address. */

import { root } from "./lib/addresses.js";
import { onClick } from "./lib/dom.js";

const RETRY_MILLISECONDS = 3000;

const carryOn = () =>
  location.pathname === `${root}/offline` ? location.replace(`${root}/`) : location.reload();

async function look() {
  const reply = await fetch(`${root}/healthz`).catch(() => undefined);
  if (reply?.ok && location.pathname !== `${root}/offline`) carryOn();
}

onClick("#retry", carryOn);
addEventListener("online", look);
setInterval(look, RETRY_MILLISECONDS);
