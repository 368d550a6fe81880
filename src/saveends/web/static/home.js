// The list of fights.

import { find, on } from "./dom.js";
import { onFiles, onSubmit } from "./forms.js";
import { ask, askJson, goTo, isExported, openExported, startFight, upload } from "./requests.js";

const label = find("#chosen");
const invitation = label.textContent;
let chosen = [];

function choose(files) {
  chosen = files;
  label.textContent = files.map((file) => file.name).join(", ") || invitation;
}

onFiles("#files", async (files) => {
  if (await isExported(files[0])) return openExported(files[0]);
  choose([...chosen.filter((old) => files.every((it) => it.name !== old.name)), ...files]);
});
on("change", "#exported", (input) => openExported(input.files[0]));

onSubmit("form[data-new]", async (_, fields) => {
  if (!chosen.length) return startFight(fields);
  // The names wait for the files, which may hold their stat blocks.
  const unnamed = fields.filter(([name]) => !["heroes", "foes"].includes(name));
  const { id } = await askJson("/fights", { fields: unnamed });
  try {
    for (const file of chosen) await upload(id, file);
    await ask(`/fights/${id}/names`, { fields });
  } catch (problem) {
    await ask(`/api/encounters/${id}`, undefined, "DELETE");
    choose([]);
    throw problem;
  }
  await goTo(`/fights/${id}#add`);
});
