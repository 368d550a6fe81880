// The forms in a fight's panels and questions.

import { base, openPanel, send, show } from "./board.js";
import { find, findAll, on } from "./dom.js";
import { fieldsOf, onSubmit } from "./forms.js";
import { ask } from "./requests.js";

let previews = 0;

async function preview(form) {
  const mine = ++previews;
  const html = await ask(`${base}/preview`, { fields: fieldsOf(form) });
  if (mine === previews && form.isConnected) show(html);
}

/** Give an option a value, or with none go to it. */
function fill(form, key, value) {
  const controls = [...form.elements].filter((it) => it.name === `options.${key}`);
  for (const control of controls) {
    if (control.type === "radio") control.checked ||= control.value === value;
    else if (control.type === "checkbox") control.checked = ["yes", control.value].includes(value);
    else control.value = value;
  }
  if (value) return;
  controls[0]?.closest("details")?.setAttribute("open", "");
  controls[0]?.focus();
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
  if (target.name.startsWith("options.")) preview(form);
});

on("click", "[data-fill]", ({ dataset, form }) => {
  for (const entry of Object.entries(JSON.parse(dataset.fill))) fill(form, ...entry);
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

onSubmit("dialog form:not([data-api], [data-new])", async (form, fields, button) => {
  const action = button?.getAttribute("formaction") ?? form.getAttribute("action");
  if (action) return show(await ask(action, { fields }));
  const stay = "stay" in form.dataset;
  if ((await send(fields, { madeAt: form.dataset.revision, stay })) && stay) {
    find("[data-said]").textContent = find("#log li .told").textContent;
    for (const typed of findAll(".field input", form)) typed.value = typed.defaultValue;
    find("input[name='options.name']", form)?.focus();
  }
});
