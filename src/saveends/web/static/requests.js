// Talking to the server, and saying when that goes wrong.

import { find, findAll, on } from "./dom.js";

const NOTICE_TIME = 8000;
const PATIENCE = 30_000; // longer than the server waits for another program's lock
const notice = find("#notice");
let noticeTimer;

export class Problem extends Error {
  constructor({ error, message }) {
    super(message);
    this.kind = error;
  }
}

/** Show a message above everything, or with none take the last one away. */
export function notify(message = "") {
  clearTimeout(noticeTimer);
  // Outside an open dialog it could be neither tapped nor read aloud. Moving it also hides it.
  (findAll("dialog[open]").at(-1) ?? document.body).append(notice);
  notice.textContent = message;
  if (!message) return;
  notice.togglePopover(true);
  noticeTimer = setTimeout(notify, NOTICE_TIME + 40 * message.length);
}

function lost() {
  const advice = "Check that it is running, and try again.";
  throw new Problem({ error: "lost", message: `The tracker did not answer. ${advice}` });
}

/** The text of the answer. A body is a file, or goes as JSON. */
export async function ask(url, body, method = body ? "POST" : "GET") {
  const isFile = body instanceof Blob;
  const answer = await fetch(url, {
    method,
    headers: { "Content-Type": isFile ? "application/octet-stream" : "application/json" },
    body: isFile ? body : JSON.stringify(body),
    signal: isFile ? null : AbortSignal.timeout(PATIENCE),
  }).catch(lost);
  if (answer.ok) return answer.text().catch(lost);
  const problem = await answer.json().catch(() => ({}));
  throw new Problem({ message: `The tracker failed (${answer.status}).`, ...problem });
}

export const askJson = async (...request) => JSON.parse(await ask(...request));

export function upload(fight, file) {
  return askJson(`/api/encounters/${fight}/files?name=${encodeURIComponent(file.name)}`, file);
}

/** Leave the page. Whoever waits for this stays busy, unless the browser comes back to it. */
export function goTo(url) {
  location.assign(url);
  return new Promise((resolve) => addEventListener("pageshow", resolve, { once: true }));
}

export async function startFight(fields) {
  await goTo(`/fights/${(await askJson("/fights", { fields })).id}`);
}

export const isExported = async (file) => /^\W*saveends"/.test(await file.slice(0, 40).text());

export async function openExported(file) {
  const name = encodeURIComponent(file.name);
  notify(`Opening ${file.name}…`);
  const { id } = await askJson(`/api/encounters/import?file=${name}`, file);
  await goTo(`/fights/${id}`);
}

addEventListener("unhandledrejection", (event) => {
  if (!(event.reason instanceof Problem)) return;
  event.preventDefault();
  notify(event.reason.message);
});
on("click", "#notice", () => notify());
