// This module keeps an element in step with the server's HTML for it. It compares the new HTML with
// the server's previous HTML, and applies only that difference. Everything else stays as it is on
// screen: what the player has typed, opened or focused, and what scripts have changed.

/** @type {WeakMap<Node, ChildNode>} This maps each node that the server sent to its copy on screen. */
const onScreen = new WeakMap();

/**
 * Returns a function that brings an element up to date with newer HTML.
 * @param {Element} element No script may have changed it yet.
 */
export function patcher(element) {
  let sent = element.cloneNode(true);
  pair(sent, element);
  return (/** @type {Element} */ fresh) => {
    patch(sent, fresh);
    sent = fresh;
  };
}

/**
 * @param {Node} sent
 * @param {ChildNode} shown
 */
function pair(sent, shown) {
  onScreen.set(sent, shown);
  for (const [index, child] of sent.childNodes.entries()) pair(child, shown.childNodes[index]);
}

/**
 * Nodes with the same key are the same node. An element without an id is known by its attributes
 * and by the first id inside it, so that one row of a list never turns into another.
 * @param {Node} node
 */
function keyOf(node) {
  if (!(node instanceof Element)) return node.nodeValue;
  const attributes = [...node.attributes].map(({ name, value }) => name + value);
  return `<${node.tagName} ${node.id || [attributes, node.querySelector("[id]")?.id]}`;
}

/**
 * @param {Node} old
 * @param {Node} fresh
 */
function patch(old, fresh) {
  const shown = /** @type {Element} */ (onScreen.get(old));
  onScreen.set(fresh, shown);
  if (!(old instanceof Element && fresh instanceof Element)) return;
  for (const { name } of [...old.attributes, ...fresh.attributes]) {
    const value = fresh.getAttribute(name);
    if (value === null) shown.removeAttribute(name);
    else if (value !== old.getAttribute(name)) shown.setAttribute(name, value);
  }

  const wanted = new Set([...fresh.childNodes].map(keyOf));
  const unmatched = new Set(old.childNodes);
  const waiting = [...unmatched].filter((child) => wanted.has(keyOf(child)));
  /** @type {ChildNode | undefined} */
  let previous;
  for (const child of fresh.childNodes) {
    // Text is cheap to replace, so it never holds up the match of an element.
    while (child instanceof Element && waiting[0] instanceof Text) waiting.shift();
    if (waiting.length && keyOf(waiting[0]) === keyOf(child)) {
      const [match] = waiting.splice(0, 1);
      unmatched.delete(match);
      patch(match, child);
    } else {
      const copy = /** @type {ChildNode} */ (child.cloneNode(true));
      pair(child, copy);
      if (previous) previous.after(copy);
      else shown.prepend(copy);
    }
    previous = onScreen.get(child);
  }
  for (const child of unmatched) onScreen.get(child)?.remove();
}
