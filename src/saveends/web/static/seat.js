// A seated player's page. Its forms and questions are the game master's, so their scripts are too.

import { base, inTurn, show, tap } from "./board.js";
import { find, findAll, on } from "./dom.js";
import { follow } from "./follow.js";
import { onSubmit } from "./forms.js";
import "./panels.js";
import { ask, goTo } from "./requests.js";

function showTab(name) {
  document.body.dataset.tab = name;
  for (const tab of findAll("#tabs button")) {
    tab.setAttribute("aria-pressed", tab.dataset.tab === name);
  }
}

/** The player's turn, or the number of the question that they are being asked. */
const callOn = () => find("#now dialog")?.dataset.id ?? (find("#bar.up") ? "turn" : "");

function update(html) {
  const [before, wasUp] = [callOn(), find("#bar.up")];
  show(html);
  document.body.dataset.accent = find("#bar").dataset.accent;
  // What an open form would meet may have changed. All that is entered in it stays.
  find("[data-previewed] [name^='options.']")?.dispatchEvent(new Event("input", { bubbles: true }));
  if (find("#bar.up") && !wasUp) showTab("card");
  if (callOn() && callOn() !== before && navigator.userActivation?.hasBeenActive) {
    navigator.vibrate?.(120);
  }
}

on("click", "[data-send]", ({ dataset }) => tap(JSON.parse(dataset.send)));
on("click", "button[data-tab]", ({ dataset }) => showTab(dataset.tab));
on("click", "[data-leave]", async (_, { defaultPrevented }) => {
  if (defaultPrevented) return;
  await ask(`${base}/leave`, {});
  await goTo(document.body.dataset.table);
});
onSubmit("[data-command]", (_, fields) => tap(fields));

document.body.dataset.accent = find("#bar").dataset.accent;
follow(`${base}/events`, "seat", (html) => inTurn(() => update(html)));
