// The forms in a fight's panels and questions.

import { base, openPanel, send, show } from "./board.js";
import { find, findAll, on } from "./dom.js";
import { fieldsOf, onSubmit } from "./forms.js";
import { showTally } from "./library.js";
import { ask, notify } from "./requests.js";

let previews = 0;

async function preview(form) {
  const mine = ++previews;
  const html = await ask(`${base}/preview`, { fields: fieldsOf(form) });
  if (mine === previews && form.isConnected) show(html);
}

/** Give an option a value, or with none go to it. A suggestion leaves the table's own words. */
function fill(form, key, value, isSuggestion) {
  const controls = [...form.elements].filter((it) => it.name === `options.${key}`);
  for (const control of controls) {
    if (control.type === "radio") control.checked ||= control.value === value;
    else if (control.type === "checkbox") control.checked = ["yes", control.value].includes(value);
    else if (!isSuggestion || ["", control.dataset.filled].includes(control.value)) {
      control.value = control.dataset.filled = value;
    }
  }
  if (value) return;
  controls[0]?.closest("details")?.setAttribute("open", "");
  controls[0]?.focus();
}

/** Open the whole form of a command, with all that has been chosen in a shorter one. */
function continueIn(fields) {
  const chosen = {};
  for (const [name, value] of fields.filter(([, value]) => value.trim())) {
    (chosen[name.replace("options.", "")] ??= []).push(value);
  }
  return openPanel(`form?${new URLSearchParams(chosen)}`);
}

on("click", "[data-open]", async ({ dataset }) => {
  await openPanel(dataset.open);
  const dice = find(`[data-dice] [value="${remembered.getItem("dice") ?? "all"}"]`);
  if (dice) dice.checked = true;
});
on("change", "[data-dice] input", ({ value }) => remembered.setItem("dice", value));
on("click", "[data-confirm]", ({ dataset }, event) => {
  if (!confirm(dataset.confirm)) event.preventDefault();
});
for (const dialog of findAll("dialog")) {
  dialog.addEventListener("close", () => dialog.open || dialog.replaceChildren());
}
on("click", "[data-close]", (button) => {
  const dialog = button.closest("dialog");
  // Done first reads a stat block that has been pasted, which would otherwise be lost.
  const pasted = button.matches(".primary") && find("[data-paste] textarea", dialog);
  if (pasted?.value?.trim() && !find(".fault", dialog)) pasted.form.requestSubmit();
  else dialog.close();
});
on("input", "[data-paste]", (form) => find("button", form).scrollIntoView({ block: "nearest" }));
// On mousedown, which taps.js drops if it is the second half of the tap that opened the panel.
on("mousedown", "#panel", (dialog, { target, clientX: x, clientY: y }) => {
  const { left, right, top, bottom } = dialog.getBoundingClientRect();
  if (target === dialog && (x < left || x > right || y < top || y > bottom)) dialog.close();
});

on("input", "form[data-previewed]", (form, { target }) => {
  if (target.name.startsWith("options.")) preview(form);
});

on("click", "[data-fill]", ({ dataset, form }) => {
  const suggested = dataset.suggested?.split(" ") ?? [];
  for (const [key, value] of Object.entries(JSON.parse(dataset.fill))) {
    fill(form, key, value, suggested.includes(key));
  }
  preview(form);
});

// A phrase joins those in the box, with its number selected for typing over.
on("click", "[data-phrase]", ({ dataset, form }) => {
  const box = form.elements["options.text"];
  box.value = [box.value.trim(), dataset.phrase].filter(Boolean).join("; ");
  const number = box.value.lastIndexOf("#");
  box.value = box.value.replace("#", "2");
  if (number >= 0) {
    box.focus();
    box.setSelectionRange(number, number + 1);
  }
  preview(form);
});

on("click", "[data-tick-all]", ({ form }) => {
  const members = findAll("[data-member]", form);
  const tick = !members.every((it) => it.checked);
  for (const member of members) member.checked = tick;
});

// Whoever taps Heal before typing the amount means that, and not damage, by Enter.
on("click", ".amount [data-group]", (button) => {
  for (const it of findAll(".amount [data-group]", button.form)) {
    it.toggleAttribute("data-default", it === button);
    it.classList.toggle("primary", it === button);
  }
});

on("click", "[data-letters]", ({ previousElementSibling: box }) => {
  box.blur();
  box.inputMode = box.inputMode === "text" ? "numeric" : "text";
  box.focus();
});

on("keydown", ".thrown input:not(:last-child)", (box, event) => {
  if (![" ", ","].includes(event.key)) return;
  event.preventDefault();
  if (box.value) box.nextElementSibling.focus();
});

onSubmit("dialog form:not([data-api], [data-new], [data-paste], [role=search])", async (form, fields, button) => {
  const action = button?.getAttribute("formaction") ?? form.getAttribute("action");
  if (action) return show(await ask(action, { fields }));
  if (button?.matches("[data-continue]")) return continueIn(fields);
  const unpicked = find("[data-needs-one]:not(:has(:checked))", form);
  if (unpicked) return notify(unpicked.dataset.needsOne);
  const { count, once } = button?.dataset ?? {};
  if (count && !form.elements["options.count"].value) fields.push(["options.count", count]);
  const staying = find("#panel form[data-stay]");
  if (!(await send(fields, { madeAt: form.dataset.revision, stay: staying })) || !staying) return;
  const lines = findAll('#log li:first-child .told:not([data-kind="table"])');
  const said = find("[data-said]");
  said.textContent = lines.map((line) => line.textContent).join(" ");
  said.classList.toggle("routine", lines.length < 2);
  if (once !== undefined) button.remove();
  if (form === staying || !("stay" in form.dataset)) staying.reset();
  if (form.contains(button) && form === staying) find("input[name='options.name']", form).focus();
  showTally();
});
