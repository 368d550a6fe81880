// The button that gets a game's published bestiary.

import { find, on } from "./dom.js";
import { askJson } from "./requests.js";

const POLL_TIME = 150;
const ADDRESS = /(https:\/\/\S+)/;

const link = (href) =>
  Object.assign(document.createElement("a"), { href, textContent: href, target: "_blank" });

/** The panel may have been closed or drawn again since the last time. */
function show({ status, checked, files, text }) {
  const box = find("[data-bestiary]");
  if (!box) return;
  const running = status === "running";
  const doing = checked < files ? `Downloaded ${checked} of ${files} files.` : "Reading the files…";
  const parts = (running ? doing : text).split(ADDRESS);
  box.dataset.status = status;
  find("button", box).ariaDisabled = running;
  Object.assign(find("progress", box), { hidden: !running, max: files, value: checked });
  find("p", box).replaceChildren(...parts.map((part, place) => (place % 2 ? link(part) : part)));
  if (!running) find("p", box).scrollIntoView({ block: "nearest" });
}

/** Work the button. `refresh` draws the library again, once it has the bestiary. */
export function onBestiary(refresh) {
  let underWay = false;
  on("click", "[data-bestiary] button", async (button) => {
    if (underWay) return;
    underWay = true;
    const url = button.closest("[data-bestiary]").dataset.bestiary;
    let state = { status: "not asked", checked: 0, files: 1, text: "" };
    try {
      state = await askJson(url, {});
      while (state.status === "running") {
        show(state);
        await new Promise((resolve) => setTimeout(resolve, POLL_TIME));
        state = await askJson(url);
      }
      if (state.status === "done" && find("[data-bestiary]")) await refresh();
    } finally {
      underWay = false;
      show(state.status === "running" ? { ...state, status: "failed" } : state);
    }
  });
}
