// One tap is one step. The second half of a double tap lands on a view that nobody has seen yet,
// so it is dropped, unless the button is marked data-repeats. So is a second Enter.

const UNSEEN_TIME = 300;
const SAME_SPOT = 24;

let lastTap;
let lastEnter = -Infinity;

function isSecondTap({ isTrusted, detail, timeStamp, clientX, clientY }) {
  if (!isTrusted || !detail || !lastTap) return false;
  const near = Math.hypot(clientX - lastTap.clientX, clientY - lastTap.clientY) < SAME_SPOT;
  return near && (detail > 1 || timeStamp - lastTap.timeStamp < UNSEEN_TIME);
}

function drop(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

addEventListener("mousedown", (event) => isSecondTap(event) && drop(event), true);
addEventListener(
  "click",
  (event) => {
    if (isSecondTap(event)) return drop(event);
    if (!event.isTrusted || !event.detail) return;
    lastTap = event.target.closest("button:not([data-repeats])") ? event : undefined;
  },
  true,
);
addEventListener(
  "keydown",
  (event) => {
    const since = event.timeStamp - lastEnter;
    lastEnter = event.key === "Enter" ? event.timeStamp : -Infinity;
    if (event.key === "Enter" && (event.repeat || since < UNSEEN_TIME)) drop(event);
  },
  true,
);
