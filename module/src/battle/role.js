/**
 * Which client writes: the active GM's. If that GM has several tabs open, it is the one that claimed the role last.
 * Nobody is told when a tab closes, so the others ask after it before they leave work to it.
 */
import { once } from "./queue.js";
import { emit, listen } from "./socket.js";

const PATIENCE_MS = 2000;

/** The highest claim that this tab knows of. A fraction of chance breaks ties. */
let highest = 0;
let own = 0;
let heard = () => {};

function claim() {
  own = Math.max(Date.now(), highest + 1) + Math.random();
  highest = own;
  emit("claim", { claim: own });
}

function askAfterOtherTab() {
  return new Promise((resolve) => {
    const timer = setTimeout(() => resolve(claim()), PATIENCE_MS);
    heard = () => resolve(clearTimeout(timer));
    emit("whoWrites", {});
  });
}

export const holdsTheRole = () => game.user.isActiveGM && own === highest;

export async function isWriter() {
  if (game.user.isActiveGM && own !== highest) await once("role", askAfterOtherTab);
  return holdsTheRole();
}

export function takeUpRole() {
  if (!game.user.isGM) return;
  listen("claim", (message, sender) => {
    if (sender !== game.user) return;
    highest = Math.max(highest, message.claim);
    heard();
  });
  listen("whoWrites", (_message, sender) => {
    if (sender === game.user && own === highest) emit("claim", { claim: own });
  });
  claim();
}
