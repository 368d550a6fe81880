// The players' view. Which hero is theirs is known only to their own phone.

import { find, findAll, morph, on, parse } from "./dom.js";
import { follow } from "./follow.js";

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

showHero(find("#table"));
follow(`${location.pathname}/events`, "table", (html) => {
  morph(find("#table"), showHero(parse(html)[0]));
});
