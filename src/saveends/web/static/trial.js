// Trying a fight: starting a trial, drawing it as it runs, and stopping it when nobody is looking.

import { base, fight, openPanel, show } from "./board.js";
import { find, findAll, on } from "./dom.js";
import { fieldsOf } from "./forms.js";
import { ask, encoded } from "./requests.js";

const RUNNING_PAUSE = 200;
const STOPPED_PAUSE = 1500; // it is still read, to hear if the fight moves on

/** The trial that the panel shows. */
let shown;
/** Counts what the game master has asked for, so that an answer to something older is dropped. */
let wishes = 0;
let starting = Promise.resolve();
let rulesFile;

const pause = (time) => new Promise((resolve) => setTimeout(resolve, time));

function stop() {
  const url = `/api/encounters/${fight}/trials/${shown}`;
  return shown && fetch(url, { method: "DELETE", keepalive: true }).catch(() => {});
}

/** Draw a trial again and again, until another is wanted or its panel has gone. */
async function watch(wish, html) {
  while (wish === wishes && find("#figures")) {
    show(html);
    if (!find("#figures").dataset.trial) return;
    await pause(find("#figures[data-running]") ? RUNNING_PAUSE : STOPPED_PAUSE);
    if (wish !== wishes || !find("#figures")) break;
    html = await ask(`${base}/trials/${shown}`).catch((problem) => {
      if (problem.kind === "lost") return html; // the page says so already, and it may be back
      throw problem;
    });
  }
  if (wish === wishes) stop();
}

/** Start a trial of what the form says. Until a change has been picked, nothing is compared. */
async function start() {
  const form = find("#comparing");
  const kind = form.elements.compare.value;
  const files = kind === "rules" && rulesFile ? [rulesFile] : [];
  const isPicked = files.length || find(`[data-change="${kind}"] select`, form)?.value;
  const fields = isPicked ? fieldsOf(form) : [];
  const wish = ++wishes;
  // One at a time, since the server keeps whichever it heard of last.
  const answer = starting.then(async () => {
    if (wish !== wishes) return;
    await stop();
    shown = undefined;
    const html = await ask(`${base}/trials`, { fields, files: await encoded(files) });
    shown = html.match(/data-trial="(\d+)"/)?.[1];
    return html;
  });
  starting = answer.catch(() => {});
  await watch(wish, await answer);
}

/** Compare with a rules file, or with none. It is never loaded into the fight. */
function useRules(file) {
  const label = find("#comparing [data-file]");
  rulesFile = file;
  label.textContent = file?.name ?? label.dataset.file;
}

function showControls() {
  const kind = find("#comparing").elements.compare.value;
  for (const part of findAll("[data-change]")) part.hidden = part.dataset.change !== kind;
}

/** Take a file that was dropped or chosen while the panel is open. Return whether it is open. */
export function compareWith([file]) {
  const form = find("#comparing");
  if (!form) return false;
  form.elements.compare.value = "rules";
  if (form.elements.overlay) form.elements.overlay.value = "";
  useRules(file);
  showControls();
  start();
  return true;
}

// Processes take a moment to start, so they are woken as the button is reached for.
for (const type of ["pointerover", "focusin"]) {
  on(type, "[data-try]", (button, { relatedTarget }) => {
    if (!button.contains(relatedTarget)) ask(`${base}/trials`, { fields: [["warm", "yes"]] }).catch(() => {});
  });
}

on("click", "[data-try]", async ({ dataset }) => {
  await openPanel(`trial?${dataset.try}`);
  rulesFile = undefined;
  await start();
});

on("change", "#comparing", (_, { target }) => {
  if (target.type === "file") return;
  if (target.name === "overlay") useRules();
  showControls();
  start();
});

on("click", "#figures [data-again]", start);
on("click", "#figures [data-stop]", async () => {
  await starting;
  const wish = ++wishes;
  await stop();
  if (shown) await watch(wish, await ask(`${base}/trials/${shown}`));
});
addEventListener("pagehide", stop);
