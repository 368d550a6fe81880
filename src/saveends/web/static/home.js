// The lists of parties and fights, and the form for a new one.

import { find, findAll, on } from "./dom.js";
import { onFiles, onSubmit } from "./forms.js";
import { ask, namesOf, notify, openExported, startFight } from "./requests.js";

const form = find("form.sheet");
const label = find("#chosen");
const invitation = label.textContent;
let chosen = [];

function choose(files) {
  chosen = files;
  label.textContent = namesOf(files) || invitation;
}

async function take(files, options) {
  const { others, said } = await openExported(files, options);
  choose([...chosen.filter((old) => others.every((it) => it.name !== old.name)), ...others]);
  pickGameOf(others);
  if (!said) return;
  const home = new DOMParser().parseFromString(await ask("/"), "text/html");
  find("#lists").replaceWith(find("#lists", home));
  notify(said);
}

/** Some kinds of file belong to one game. */
function pickGameOf(files) {
  const endings = files.map(({ name }) => name.slice(name.lastIndexOf(".")).toLowerCase());
  const fits = ({ dataset }) => dataset.suffixes.split(" ").some((it) => endings.includes(it));
  findAll("[name=game]", form).find(fits)?.click();
}

/** Offer only the heroes and the overlays of the game that is picked. */
function showChoices() {
  for (const group of findAll("#bring, #overlays")) {
    const pills = findAll("[data-game]", group);
    for (const pill of pills) {
      pill.hidden = pill.dataset.game !== form.elements.game.value;
      if (pill.hidden) find("input", pill).checked = false;
    }
    group.hidden = pills.every((pill) => pill.hidden);
  }
  if (!find("#bring :checked")) find('#bring [value=""]').checked = true;
}

onFiles("#files", take);
on("change", "#exported", (input) => {
  take([...input.files], { meant: true });
  input.value = "";
});
on("change", "[name=game]", showChoices);
addEventListener("pageshow", showChoices);
showChoices();

onSubmit("form[data-new]", async (submitted, fields) => {
  const faults = await startFight(fields, submitted === form ? chosen : []);
  if (!faults) return;
  choose(chosen.filter((file) => !Object.hasOwn(faults, file.name)));
  const rest = chosen.length ? " The other files are still chosen: try again to go on with them." : "";
  notify([...Object.values(faults), `Nothing has been made yet.${rest}`].join("\n"));
});
