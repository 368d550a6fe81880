// Talking to the server, and saying when that goes wrong.

import { find, findAll, on } from "./dom.js";

const NOTICE_TIME = 8000;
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

/** The text of the answer. A body is a file, or goes as JSON. */
export async function ask(url, body, method = body ? "POST" : "GET") {
  const isFile = body instanceof Blob;
  const answer = await fetch(url, {
    method,
    headers: { "Content-Type": isFile ? "application/octet-stream" : "application/json" },
    body: isFile ? body : JSON.stringify(body),
  }).catch(() => {
    throw new Problem({ message: "The tracker did not answer. Is it still running?" });
  });
  if (answer.ok) return answer.text();
  const problem = await answer.json().catch(() => ({}));
  throw new Problem({ message: `The tracker failed (${answer.status}).`, ...problem });
}

export const askJson = async (...request) => JSON.parse(await ask(...request));

export function upload(fight, file) {
  return askJson(`/api/encounters/${fight}/files?name=${encodeURIComponent(file.name)}`, file);
}

export async function startFight(fields) {
  location.assign(`/fights/${(await askJson("/fights", { fields })).id}`);
}

export const isExported = async (file) => /^\W*saveends"/.test(await file.slice(0, 40).text());

export async function openExported(file) {
  const name = encodeURIComponent(file.name);
  notify(`Opening ${file.name}…`);
  const { id } = await askJson(`/api/encounters/import?file=${name}`, file);
  location.assign(`/fights/${id}`);
}

addEventListener("unhandledrejection", (event) => {
  if (!(event.reason instanceof Problem)) return;
  event.preventDefault();
  notify(event.reason.message);
});
on("click", "#notice", () => notify());
