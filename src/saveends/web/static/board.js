// Sending commands, and showing what comes back.

import { find, findAll, morph, parse } from "./dom.js";
import { ask, notify, Problem } from "./requests.js";

export const fight = document.body.dataset.fight;
/** Where this page's requests go. A player's seat has routes of the same names as a fight's. */
export const base = fight ? `/fights/${fight}` : location.pathname;

const NOT_TWICE = "The fight has moved on since you first tried that, so it was not done twice.";
const FIRST_CONTROL = "form input:not([type=hidden]), form .sentences textarea, form select, form button:not([role=switch])";

/** Whose card was picked and in which turn, and how much of the log is wanted. */
const view = new URLSearchParams();
let queue = Promise.resolve();
/** The last command sent, and the revision that it was for, if no answer to it came. */
let unanswered;

export const revision = () => Number(find("#bar").dataset.revision);
const held = () => findAll("[data-digest]").map((piece) => piece.dataset.digest);

/** One request at a time, so that an older board never replaces a newer. */
export async function inTurn(work) {
  const result = queue.then(work);
  queue = result.catch(() => {});
  return await result; // a promise of its own, so that a failure which nobody catches is shown
}

function openDialog(dialog, fresh) {
  dialog.className = fresh.className;
  dialog.replaceChildren(...fresh.childNodes);
  if (!dialog.open) dialog.showModal();
  dialog.scrollTop = 0;
  const isTouch = matchMedia("(pointer: coarse)").matches;
  // A box to type a roll in would bring up a phone's keyboard over the results.
  const forRoll = isTouch ? "[data-roll]" : "[data-typed]";
  const roll = dialog.id === "ask" ? find(forRoll, dialog) : null;
  // With a keyboard at hand, typing goes to a search even while there is a report to read.
  const report = find("[autofocus][role=status]", dialog);
  const search = report && !isTouch ? find("[type=search]", dialog) : null;
  const control = findAll(FIRST_CONTROL, dialog).find((it) => !it.closest("details:not([open])"));
  const first = search ?? find("[autofocus]", dialog) ?? roll ?? control;
  first?.focus({ preventScroll: true });
  first?.select?.();
  report?.scrollIntoView({ block: "center" });
}

/** A list comes with only the pieces that the page lacks. Put empty stand-ins for the rest among them. */
function complete(list) {
  const pieces = [...findAll("[data-digest]"), ...list.children];
  const byDigest = new Map(pieces.map((piece) => [piece.dataset.digest, piece]));
  const digests = list.dataset.digests.split(" ").filter(Boolean);
  const place = (piece) => (piece.isConnected ? piece.cloneNode(false) : piece);
  list.replaceChildren(...digests.map((digest) => place(byDigest.get(digest))));
}

/** Put each element of an answer where its id says. Return whether it was the board. */
export function show(html) {
  const parts = parse(html);
  const before = find("#bar").dataset.moment;
  for (const fresh of parts) {
    const old = document.getElementById(fresh.id);
    findAll("[data-digests]", fresh).forEach(complete);
    if (old?.tagName === "DIALOG") openDialog(old, fresh);
    else if (old) morph(old, fresh);
  }
  if (find("#bar").dataset.moment !== before) {
    view.delete("card");
    find(".row.now")?.scrollIntoView({ block: "nearest" });
    find("#card").scrollTop = 0;
  }
  return parts[0].id === "bar";
}

/** Fetch the board, unless by its turn `isCurrent` says that there is no need. */
export function refresh(isCurrent = () => false) {
  return inTurn(async () => isCurrent() || show(await ask(`${base}/board?${view}`, { held: held() })));
}

export function look(changes) {
  for (const [key, value] of Object.entries(changes)) view.set(key, value);
  return refresh();
}

export const openPanel = (path) => inTurn(async () => show(await ask(`${base}/panels/${path}`)));

/** The answer to a command. One that is sent again for want of an answer is never a second step. */
async function request(fields, madeAt) {
  const command = JSON.stringify(fields);
  const isRetry = unanswered?.command === command;
  const at = isRetry ? unanswered.at : Number(madeAt ?? revision());
  const dice = remembered.getItem("dice") ?? "all";
  unanswered = undefined;
  try {
    return await ask(`${base}/do?${view}`, { fields, dice, revision: at, held: held() });
  } catch (problem) {
    if (problem.kind === "lost") unanswered = { command, at };
    // No other answer to the open question would help with these.
    if (["stale", "invalid", "refused"].includes(problem.kind)) find("#ask").close();
    if (problem.kind !== "stale") throw problem;
    refresh();
    if (!isRetry) throw problem;
    find("#panel").close();
    throw new Problem({ message: NOT_TWICE });
  }
}

/** If what had the focus has gone, the keyboard carries on from the card. */
function keepFocus() {
  const focused = document.activeElement;
  if (focused === document.body || focused.closest("dialog:not([open])")) {
    find("#card").focus({ preventScroll: true });
  }
}

/**
 * Send a command. Return whether it was carried out, rather than met by a question or refusal.
 * With `madeAt`, it is only for the fight at that revision. With `stay`, its panel stays open.
 */
export function send(fields, { madeAt, stay } = {}) {
  return inTurn(async () => {
    const html = await request(fields, madeAt);
    notify();
    if (!show(html)) return false;
    find("#ask").close();
    if (!stay) find("#panel").close();
    keepFocus();
    find("#log")?.scrollTo(0, 0);
    return true;
  });
}

let tapUnderWay = false;

/** Send a one-tap command, unless the last one has yet to show. */
export async function tap(fields) {
  if (tapUnderWay) return;
  tapUnderWay = true;
  await send(fields, { madeAt: revision() }).finally(() => (tapUnderWay = false));
}
