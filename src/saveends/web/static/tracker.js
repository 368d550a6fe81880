// A fight's page: its buttons, its keys, and keeping up with changes made elsewhere.

import { onBestiary } from "./bestiary.js";
import { base, fight, look, openPanel, refresh, revision, send, show, tap } from "./board.js";
import "./command.js";
import { find, findAll, on } from "./dom.js";
import { follow } from "./follow.js";
import { onFiles, onSubmit } from "./forms.js";
import "./panels.js";
import { ask, encoded, notify, openExported, startFight } from "./requests.js";
import { compareWith } from "./trial.js";

/** Where a key takes the focus: the first of these that is there. */
const JUMPS = {
  t: ["#card .ability", "#card .actions button", "#card button"],
  g: [".row .go", ".row .name"],
};

function showTab(name) {
  document.body.dataset.tab = name;
  for (const tab of findAll("#tabs button")) {
    tab.setAttribute("aria-pressed", tab.dataset.tab === name);
  }
}

function stepThroughCards(by) {
  const names = findAll(".row .name");
  const place = names.findIndex((name) => name.closest(".picked"));
  const next = names.at((place + by) % names.length);
  next?.focus();
  next?.click();
}

function jumpTo(selectors) {
  const control = selectors.map((it) => find(it)).find(Boolean);
  if (control) showTab(control.closest("#card, #order").id);
  control?.focus();
}

on("click", "[data-send]", ({ dataset }) => {
  ("repeats" in dataset ? send : tap)(JSON.parse(dataset.send));
});
on("click", ".skip", () => jumpTo(JUMPS.t));
on("click", "[data-log]", ({ dataset }) => look({ log: dataset.log }));
on("click", "#tabs button", ({ dataset }) => showTab(dataset.tab));
on("click", "[data-card]", async ({ dataset }) => {
  await look({ card: dataset.card, moment: find("#bar").dataset.moment });
  showTab("card");
});

onSubmit("[data-new]", (_, fields) => startFight(fields));
onSubmit("[data-command]", (_, fields) => tap(fields));

addEventListener("keydown", (event) => {
  if (find("dialog[open]") || event.target.matches("input, select") || event.altKey) return;
  let key = event.key.toLowerCase();
  if (event.ctrlKey || event.metaKey) key = { z: event.shiftKey ? "y" : "u", y: "y" }[key];
  const control = key && find(`[data-key="${CSS.escape(key)}"]`);
  if (key === "j" || key === "k") stepThroughCards(key === "j" ? 1 : -1);
  else if (Object.hasOwn(JUMPS, key)) jumpTo(JUMPS[key]);
  else if (key === "?") openPanel("keys");
  else if (!control) return;
  else if (control.matches("input")) control.focus();
  else if (!event.repeat) control.click();
  event.preventDefault();
});

onFiles("input[type=file]", async (files) => {
  if (compareWith(files)) return;
  const { others, said } = await openExported(files);
  if (others.length) {
    notify("Reading…");
    show(await ask(`${base}/files`, { files: await encoded(others) }));
    const onlyRules = others.every((file) => /\.toml$/i.test(file.name));
    if (onlyRules && !find("#panel .fault")) find("#panel").close();
  }
  notify(said);
});

onBestiary(() => openPanel("add?got=yes"));

follow(`/api/encounters/${fight}/events`, "change", (data) => {
  const now = JSON.parse(data);
  // A party can change while the fight that follows it does not.
  const isSame = () =>
    now.revision <= revision() &&
    now.name === find("h1").textContent &&
    (now.seats ?? "") === find("#desk").dataset.stamp;
  refresh(() => isSame() && !find(".strip a, .strip button"));
});

find(".row.now")?.scrollIntoView({ block: "nearest" });
const opening = { "#add": "add", "#report": "add?report=yes" }[location.hash];
if (opening) {
  history.replaceState(null, "", location.pathname);
  openPanel(opening);
}
