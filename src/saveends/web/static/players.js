// The players' view. Which hero is theirs is known only to their own phone.

import { find, findAll, morph, on, parse } from "./dom.js";
import { follow } from "./follow.js";
import { ask, goTo } from "./requests.js";

function showHero(table) {
  const hero = remembered.getItem("hero");
  for (const card of findAll("[data-of]", table)) card.hidden = card.dataset.of !== hero;
  for (const button of findAll("[data-hero]", table)) {
    button.setAttribute("aria-pressed", button.dataset.hero === hero);
  }
  return table;
}

on("click", "[data-hero]", ({ dataset }) => {
  if (remembered.getItem("hero") === dataset.hero) remembered.removeItem("hero");
  else remembered.setItem("hero", dataset.hero);
  showHero(find("#table"));
});

on("click", "[data-take]", async (button) => {
  if (button.ariaBusy) return;
  button.ariaBusy = "true";
  const seat = `${location.pathname}/seat`;
  await ask(seat, { fields: [["hero", button.dataset.take]] })
    .then(() => goTo(seat))
    .finally(() => (button.ariaBusy = null));
});

showHero(find("#table"));
follow(`${location.pathname}/events`, "table", (html) => {
  morph(find("#table"), showHero(parse(html)[0]));
});
