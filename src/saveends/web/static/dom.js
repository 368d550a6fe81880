// Finding elements, listening to them, and bringing them up to date in place.

export const find = (selector, within = document) => within.querySelector(selector);
export const findAll = (selector, within = document) => [...within.querySelectorAll(selector)];

/** Listen on whatever matches the selector, now or later. */
export function on(type, selector, handle) {
  document.addEventListener(type, (event) => {
    const element = event.target.closest?.(selector);
    if (element) handle(element, event);
  });
}

/** The top-level elements of some HTML from the server. */
export function parse(html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  return [...template.content.children];
}

/** What makes an element the same one. A button that has the focus must not come to do another thing. */
const keyOf = ({ id, dataset }) => id || (dataset?.id ?? dataset?.send ?? dataset?.open ?? "");

/** Make `old` like `fresh` while keeping its elements, and so focus, scroll and typed text. */
export function morph(old, fresh) {
  const digest = old.dataset?.digest; // which stands for all that is inside
  if (digest ? digest === fresh.dataset.digest : old.isEqualNode(fresh)) return;
  if (old.nodeType !== Node.ELEMENT_NODE) {
    old.nodeValue = fresh.nodeValue;
    return;
  }
  if (old.open) fresh.open = true;
  for (const name of old.getAttributeNames()) {
    if (!fresh.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  morphChildren(old, fresh);
}

function morphChildren(old, fresh) {
  const kindOf = (node) => `${node.nodeName} ${keyOf(node)}`;
  const spare = new Map();
  for (const node of old.childNodes) {
    if (!spare.has(kindOf(node))) spare.set(kindOf(node), []);
    spare.get(kindOf(node)).push(node);
  }
  const pairs = [...fresh.childNodes].map((node) => [spare.get(kindOf(node))?.shift(), node]);
  for (const node of [...spare.values()].flat()) node.remove();

  const focused = document.activeElement;
  let place = old.firstChild;
  for (const [kept, node] of pairs) {
    if (kept === place) place = place.nextSibling;
    else old.insertBefore(kept ?? node, place);
    if (kept) morph(kept, node);
  }
  // Moving an element takes its focus away.
  if (focused !== document.activeElement && focused.isConnected) {
    focused.focus({ preventScroll: true });
  }
}
