// What every form does.
//
//   data-usual   a control is sent only if its value differs from this
//   data-for     what is inside is sent only by a button whose data-group it lists
//   data-default the button that Enter presses. In a data-roll it uses what was typed there
//   data-api     "METHOD URL" to send the form to as JSON; then go to data-then
//   data-paste   the name of a file, as which the form's text is taken in
//   data-search  a box that hides each data-found that lacks its words

import { find, findAll, on } from "./dom.js";
import { ask, goTo } from "./requests.js";
import "./taps.js";

function valueOf(control) {
  const { type, checked, value, dataset } = control;
  if (type === "checkbox" && "usual" in dataset) return checked ? "yes" : "no";
  if (type === "checkbox" || type === "radio") return checked ? value : undefined;
  return value === "" && dataset.usual ? "none" : value;
}

/** Ticks that are as they usually are say nothing, and none at all in place of some says none. */
function withTicksCompared(form, fields) {
  for (const group of findAll("fieldset[data-usual]", form)) {
    const name = find("input", group)?.name;
    const ticked = fields.filter(([it]) => it === name).map(([, value]) => value);
    if (ticked.sort().join() === group.dataset.usual.split(",").sort().join()) {
      fields = fields.filter(([it]) => it !== name);
    } else if (!ticked.length) fields.push([name, "none"]);
  }
  return fields;
}

/** A form's names and values, as this button would send them. */
export function fieldsOf(form, button) {
  const isSent = (control) => {
    const group = control.closest("[data-for]")?.dataset.for;
    if (control.tagName === "BUTTON") return control === button;
    return !group || group.split(" ").includes(button?.dataset.group);
  };
  const fields = [...form.elements]
    .filter((control) => control.name && isSent(control))
    .map((control) => [control.name, valueOf(control), control.dataset.usual])
    .filter(([, value, usual]) => value !== undefined && value !== usual)
    .map(([name, value]) => [name, value]);
  return withTicksCompared(form, fields);
}

/** Handle a form's submissions. A second press while the first is under way does nothing. */
export function onSubmit(selector, handle) {
  on("submit", selector, async (form, event) => {
    event.preventDefault();
    if (form.ariaBusy) return;
    form.ariaBusy = "true";
    try {
      await handle(form, fieldsOf(form, event.submitter), event.submitter);
    } finally {
      form.ariaBusy = null;
    }
  });
}

/** Call `handle` with the files that are dropped on the page, chosen in this input, or pasted. */
export function onFiles(selector, handle) {
  onSubmit("form[data-paste]", async (form, [[, text]]) => {
    await handle([new File([text], form.dataset.paste)]);
    // Text that could not be read goes back in the box, to be mended.
    const box = find("dialog:has(.fault) [data-paste] textarea");
    if (!box) return;
    box.value = text;
    box.closest("details").open = true;
  });
  on("change", selector, (input) => {
    if (input.files.length) handle([...input.files]);
    input.value = "";
  });
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    if (!event.dataTransfer.files.length) return;
    event.preventDefault();
    handle([...event.dataTransfer.files]);
  });
}

on("keydown", "dialog form :is(input, .sentences textarea)", (input, event) => {
  if (event.key !== "Enter" || input.form.matches("[data-api], [data-new]")) return;
  const group = input.closest("[data-for]")?.dataset.for;
  const own = group && input.value && find(`[data-group="${group}"]`, input.form);
  const roll = input.closest("[data-roll]") ?? find("[data-roll]", input.form);
  const typed = roll && findAll("[data-typed]", roll).some((box) => box.value.trim());
  const button = own || (typed ? find(".use", roll) : find("[data-default]", input.form));
  event.preventDefault();
  // Enter never rolls the app's dice: with nothing typed, it goes to where the table's are.
  if (button) button.click();
  else if (roll) find("[data-typed]", roll).focus();
});

onSubmit("form[data-api]", async (form, fields) => {
  const [method, url] = form.dataset.api.split(" ");
  await ask(url, fields.length ? Object.fromEntries(fields) : undefined, method);
  if (form.dataset.then) await goTo(form.dataset.then);
  else form.closest("dialog").close();
});

// Text from a PDF comes with a break at the end of each line, which would cut its sentences.
on("input", ".sentences textarea", (box) => {
  if (box.value.includes("\n")) box.value = box.value.replace(/\s*\n\s*/g, " ");
});

on("input", "[data-search]", (box) => {
  const words = box.value.toLowerCase().split(/\s+/);
  for (const item of findAll("[data-found]", box.closest("dialog, main"))) {
    item.hidden = !words.every((word) => item.textContent.toLowerCase().includes(word));
  }
});
