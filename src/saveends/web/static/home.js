// The list of fights.

import { find, on } from "./dom.js";
import { onFiles, onSubmit } from "./forms.js";
import { ask, askJson, upload } from "./requests.js";

let chosen = [];

async function openExported(file) {
  const name = encodeURIComponent(file.name.replace(/\.json$/i, ""));
  const { id } = await askJson(`/api/encounters/import?name=${name}`, file);
  location.assign(`/fights/${id}`);
}

onFiles("#files", async (files) => {
  if (/^\W*saveends"/.test(await files[0].slice(0, 40).text())) return openExported(files[0]);
  chosen = files;
  find("#chosen").textContent = files.map((file) => file.name).join(", ");
});
on("change", "#exported", (input) => openExported(input.files[0]));

onSubmit("form[data-new]", async (_, fields) => {
  const { id } = await askJson("/fights", { fields });
  try {
    for (const file of chosen) await upload(id, file);
  } catch (problem) {
    await ask(`/api/encounters/${id}`, undefined, "DELETE");
    throw problem;
  }
  location.assign(`/fights/${id}${chosen.length ? "#add" : ""}`);
});
