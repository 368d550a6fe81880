// Following an event stream through sleep, lost networks and restarts.

import { find } from "./dom.js";

const SILENCE = 40_000; // the server pings every 15 s
const RETRY = 1000;

/** Call `handle` with each event's data. If the stream is no longer ours, reload to be told why. */
export function follow(url, name, handle) {
  let source, timer;

  const banner = find(".offline");
  const usualWords = banner.textContent;
  const connected = (yes) => (banner.hidden = yes);
  const reopenIn = (delay) => {
    clearTimeout(timer);
    timer = setTimeout(open, delay);
  };

  function open() {
    source?.close();
    clearTimeout(timer);
    // A browser allows six connections to a host, so a tab that is not showing gives up its own.
    if (document.hidden) return;
    source = new EventSource(url);
    reopenIn(SILENCE);
    source.addEventListener("ping", () => reopenIn(SILENCE));
    source.addEventListener(name, (event) => {
      connected(true);
      reopenIn(SILENCE);
      handle(event.data);
    });
    source.addEventListener("error", async () => {
      const refused = source.readyState === EventSource.CLOSED;
      source.close();
      connected(false);
      reopenIn(RETRY);
      const answer = refused && (await fetch(location.href).catch(() => null));
      if ([401, 404].includes(answer?.status)) location.reload();
      const problem = answer?.status === 503 && (await answer.json().catch(() => null));
      banner.textContent = problem?.message ?? usualWords;
    });
  }

  document.addEventListener("visibilitychange", open);
  addEventListener("online", open);
  open();
}
