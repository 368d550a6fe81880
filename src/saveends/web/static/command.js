// The command bar: completion, and the commands typed before.

import { fight, send } from "./board.js";
import { find } from "./dom.js";
import { onSubmit } from "./forms.js";
import { askJson } from "./requests.js";

const input = find("#command input");
const list = find("#completions");
const typed = [];
let recalled = 0;
let offers = [];
let active = -1;

function offer(completions, highlighted = -1) {
  [offers, active] = [completions, highlighted];
  list.replaceChildren(
    ...offers.map(({ text, about }, index) => {
      const item = document.createElement("li");
      const note = Object.assign(document.createElement("small"), { textContent: about });
      Object.assign(item, { id: `completion-${index}`, role: "option" });
      item.setAttribute("aria-selected", index === active);
      item.append(text, note);
      item.addEventListener("pointerdown", (event) => {
        event.preventDefault();
        accept(index);
      });
      return item;
    }),
  );
  list.hidden = !offers.length;
  list.children[active]?.scrollIntoView({ block: "nearest" });
  input.setAttribute("aria-expanded", !list.hidden);
  input.setAttribute("aria-activedescendant", list.children[active]?.id ?? "");
}

async function complete() {
  const line = input.value;
  const url = `/api/encounters/${fight}/completions?line=${encodeURIComponent(line)}`;
  offer([]);
  const completions = line ? await askJson(url) : [];
  if (line === input.value && document.activeElement === input) offer(completions);
}

function accept(index) {
  const { text, replaces } = offers[index];
  const kept = [...input.value].slice(0, replaces ? -replaces : undefined).join("");
  input.value = kept + text + (/[=:]$/.test(text) ? "" : " ");
  complete();
}

function step(by) {
  const from = active < 0 && by < 0 ? 0 : active;
  if (offers.length) return offer(offers, (from + by + offers.length) % offers.length);
  recalled = Math.min(typed.length, Math.max(0, recalled + by));
  input.value = typed[recalled] ?? "";
}

input.addEventListener("input", complete);
input.addEventListener("blur", () => offer([]));
input.addEventListener("keydown", (event) => {
  const { key, shiftKey } = event;
  if (key === "ArrowDown" || key === "ArrowUp") step(key === "ArrowDown" ? 1 : -1);
  else if (key === "Tab" && !shiftKey && offers.length) accept(Math.max(0, active));
  else if (key === "Enter" && active >= 0) accept(active);
  else if (key === "Escape") offers.length ? offer([]) : input.blur();
  else return;
  event.preventDefault();
});

onSubmit("#command", async (_, fields) => {
  const line = input.value;
  if (!line.trim()) return;
  offer([]);
  recalled = typed.push(line);
  // The bar is free for the next line at once. A mistake comes back to be mended.
  input.value = "";
  send(fields).catch((problem) => {
    input.value ||= line;
    throw problem;
  });
});
