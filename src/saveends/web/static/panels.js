// The forms in a fight's panels and questions.

import { base, openPanel, send, show } from "./board.js";
import { find, findAll, on } from "./dom.js";
import { fieldsOf, onSubmit } from "./forms.js";
import { ask, askJson } from "./requests.js";

let previews = 0;

async function preview(form) {
  const mine = ++previews;
  const html = await ask(`${base}/preview`, { fields: fieldsOf(form) });
  if (mine === previews && form.isConnected) show(html);
}

/** Give an option a value, or with none go to it. False if the form has no such option. */
function fill(form, key, value) {
  const controls = [...form.elements].filter((it) => it.name === `options.${key}`);
  for (const control of controls) {
    if (control.type === "radio") control.checked ||= control.value === value;
    else if (control.type === "checkbox") control.checked = ["yes", control.value].includes(value);
    else if (value !== undefined) control.value = value;
  }
  return controls[0];
}

on("click", "[data-open]", async ({ dataset }) => {
  await openPanel(dataset.open);
  const dice = find(`[data-dice] [value="${localStorage.getItem("dice") ?? "all"}"]`);
  if (dice) dice.checked = true;
});
on("change", "[data-dice] input", ({ value }) => localStorage.setItem("dice", value));
on("click", "[data-confirm]", ({ dataset }, event) => {
  if (!confirm(dataset.confirm)) event.preventDefault();
});
for (const dialog of findAll("dialog")) {
  dialog.addEventListener("close", () => dialog.open || dialog.replaceChildren());
}
on("click", "[data-close]", (button) => button.closest("dialog").close());
on("pointerdown", "#panel", (dialog, { target, clientX: x, clientY: y }) => {
  const { left, right, top, bottom } = dialog.getBoundingClientRect();
  if (target === dialog && (x < left || x > right || y < top || y > bottom)) dialog.close();
});

on("input", "form[data-previewed]", (form, { target }) => {
  if (!target.closest("#preview")) preview(form);
});

on("click", "[data-fill]", ({ dataset, form }) => {
  for (const entry of Object.entries(JSON.parse(dataset.fill))) fill(form, ...entry);
  preview(form);
});

// An assumption's other case is `key=value`, a bare choice, or has a blank to fill, as in range=N.
on("click", "[data-flip]", ({ dataset, form }) => {
  const [word, value] = dataset.flip.split("=");
  const choices = value === undefined ? findAll("input, option", form) : [];
  const bare = choices.find((it) => it.value === word);
  const key = bare ? (bare.closest("select") ?? bare).name.replace("options.", "") : word;
  const control = fill(form, key, bare ? word : /^[A-Z]+$/.test(value) ? undefined : value);
  control?.closest("details")?.setAttribute("open", "");
  control?.focus();
  preview(form);
});

// A button in a save's row answers that save; one below them all answers the rest.
on("click", "[data-save]", (button) => {
  const { form, dataset } = button;
  const unanswered = () => findAll(".save", form).filter((row) => !find("input", row).value);
  for (const row of button.closest(".save") ? [button.closest(".save")] : unanswered()) {
    find("input", row).value = dataset.save;
    for (const other of findAll("button", row)) {
      other.setAttribute("aria-pressed", other.dataset.save === dataset.save);
    }
  }
  if (!unanswered().length) form.requestSubmit();
});

onSubmit("dialog form:not([data-api])", async (form, fields, button) => {
  const action = button?.getAttribute("formaction") ?? form.getAttribute("action");
  if (action) return show(await ask(action, { fields }));
  if ("new" in form.dataset) {
    return location.assign(`/fights/${(await askJson("/fights", { fields })).id}`);
  }
  const stay = "stay" in form.dataset;
  if ((await send(fields, { madeAt: form.dataset.revision, stay })) && stay) {
    find("[data-said]").textContent = find("#log li .told").textContent;
    if (find("[data-default]", form)) {
      for (const typed of findAll(".field input", form)) typed.value = typed.defaultValue;
      find("[name='options.name']", form).focus();
    }
  }
});
