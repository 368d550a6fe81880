// Talking to the server, and saying when that goes wrong.

import { find, findAll, on } from "./dom.js";

const NOTICE_TIME = 8000;
const PATIENCE = 30_000; // longer than the server waits for another program's lock
const MOST_NAMES = 6;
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
    signal: isFile || body?.files?.length ? null : AbortSignal.timeout(PATIENCE),
  }).catch(lost);
  if (answer.ok) return answer.text().catch(lost);
  const problem = await answer.json().catch(() => ({}));
  throw new Problem({ message: `The tracker failed (${answer.status}).`, ...problem });
}

export const askJson = async (...request) => JSON.parse(await ask(...request));

/** Files as they go in JSON. */
export function encoded(files) {
  const encode = (file) =>
    new Promise((resolve, reject) => {
      const reader = new FileReader();
      reader.onload = () => resolve({ name: file.name, data: reader.result.split(";base64,")[1] ?? "" });
      reader.onerror = () => reject(new Problem({ message: `${file.name} cannot be read.` }));
      reader.readAsDataURL(file);
    });
  return Promise.all(files.map(encode));
}

/** Leave the page. Whoever waits for this stays busy, unless the browser comes back to it. */
export function goTo(url) {
  location.assign(url);
  return new Promise((resolve) => addEventListener("pageshow", resolve, { once: true }));
}

/** Make a fight or a party, and go to it. If some files are in the way, return their faults. */
export async function startFight(fields, files = []) {
  const { id, adding, faults } = await askJson("/fights", { fields, files: await encoded(files) });
  if (faults) return faults;
  await goTo(`/fights/${id}${adding ? (files.length ? "#report" : "#add") : ""}`);
}

/** The first few files' names, and a count of the rest. */
export function namesOf(files) {
  const names = files.slice(0, MOST_NAMES).map((file) => file.name);
  return names.join(", ") + (files.length > MOST_NAMES ? ` and ${files.length - MOST_NAMES} more` : "");
}

// A folder has no text, and is named when it is read with the other files.
const textOf = (file) => file.text().catch(() => "");
const isExported = async (file) => /^\W*saveends"/.test(await textOf(file.slice(0, 40)));
const mayBeExported = async (file) => (await textOf(file)).includes('"saveends"');

/**
 * Save each exported fight among some files. One that comes alone is opened.
 * Return the other files, and a line for each export. If they were `meant` as exports, the others get one too.
 */
export async function openExported(files, { meant = false } = {}) {
  const [others, said] = [[], []];
  for (const file of files) {
    if (!(await (meant ? mayBeExported : isExported)(file))) {
      others.push(file);
      continue;
    }
    notify(`Opening ${file.name}…`);
    try {
      const { id, name } = await askJson(`/api/encounters/import?file=${encodeURIComponent(file.name)}`, file);
      if (files.length === 1) await goTo(`/fights/${id}`);
      else said.push(`${file.name} is now the fight "${name}".`);
    } catch (problem) {
      if (!(problem instanceof Problem)) throw problem;
      said.push(`${file.name}: ${problem.message}`);
    }
  }
  if (meant && others.length) {
    const [are, they] = others[1] ? ["are not exported fights", "they have"] : ["is not an exported fight", "it has"];
    said.push(`${namesOf(others)} ${are}. If ${they} heroes or stat blocks, tap Set the table.`);
  }
  return { others, said: said.join("\n") };
}

addEventListener("unhandledrejection", (event) => {
  if (!(event.reason instanceof Problem)) return;
  event.preventDefault();
  notify(event.reason.message);
});
on("click", "#notice", () => notify());
