// The library, in the panel that adds creatures.

import { base, show } from "./board.js";
import { find, findAll, on } from "./dom.js";
import { ask } from "./requests.js";

let searches = 0;
let latest = Promise.resolve();

/** Show what a query finds, unless another has been asked since. */
function search(query) {
  const mine = ++searches;
  latest = ask(`${base}/library?${query}`).then((html) => {
    if (mine !== searches || !find("#found")) return;
    // What is being read stays open, so only rows that are new are drawn.
    const open = findAll("#found li:has([open])");
    find("#found").outerHTML = html;
    for (const row of findAll("#found li")) {
      const kept = open.find((it) => it.dataset.id === row.dataset.id);
      if (kept) row.replaceWith(kept);
    }
  });
  return latest;
}

/** Bring the search box to the top, so that a phone has room for what it finds. */
const showResults = () => find(".library").scrollIntoView({ block: "start" });

on("input", "#searching", async (form) => {
  await search(new URLSearchParams(new FormData(form)));
  if (form.isConnected) showResults();
});

on("click", "[data-more]", async ({ dataset }) => {
  const listed = findAll("#found li").length;
  await search(dataset.more);
  findAll("#found summary")[listed]?.focus({ preventScroll: true });
});

on("submit", "#searching", (_, event) => event.preventDefault());

// Enter adds the one creature that fits, or else goes to the first.
on("keydown", "#searching input", async (box, event) => {
  if (event.key !== "Enter") return;
  await latest;
  const [first, second] = findAll("#found .take");
  if (first && !second) first.click();
  else first?.focus();
  if (first && !second) box.select();
});

document.addEventListener(
  "toggle",
  async ({ target }) => {
    const block = target.open && target.dataset.block && find(".block:empty", target);
    if (block) block.innerHTML = await ask(target.dataset.block);
  },
  true,
);

/** Draw the foes so far again, if they are shown. */
export async function showTally() {
  if (find("#tally")) show(await ask(`${base}/library/tally`));
}
