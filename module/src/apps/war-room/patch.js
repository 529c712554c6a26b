/** Redraws by changing only the nodes that differ, which keeps scroll, focus and half-typed text. */

/**
 * Makes `shown` look like `wanted`, which is used up.
 * @param {Element} shown
 * @param {Element} wanted
 */
export function patch(shown, wanted) {
  patchNode(shown, wanted);
  resetControls(shown);
}

/**
 * A control that the user changed no longer follows its attributes, even when the change was refused.
 * @param {Element} root
 */
export function resetControls(root) {
  for (const input of root.querySelectorAll("input")) {
    if (input.type === "checkbox") {
      input.checked = input.defaultChecked;
      input.indeterminate = input.hasAttribute("data-mixed");
    } else if (!input.matches(":focus")) input.value = input.defaultValue;
  }
  for (const option of root.querySelectorAll("option")) {
    if (option.defaultSelected && !option.selected) option.selected = true;
  }
}

/** @param {Node} shown @param {Node} wanted */
function patchNode(shown, wanted) {
  if (shown.isEqualNode(wanted)) return;
  if (!isElement(shown) || !isElement(wanted)) {
    shown.nodeValue = wanted.nodeValue;
    return;
  }
  for (const name of shown.getAttributeNames()) if (!wanted.hasAttribute(name)) shown.removeAttribute(name);
  for (const name of wanted.getAttributeNames()) {
    const value = wanted.getAttribute(name) ?? "";
    if (shown.getAttribute(name) !== value) shown.setAttribute(name, value);
  }
  patchChildren(shown, wanted);
}

/** @param {Element} shown @param {Element} wanted */
function patchChildren(shown, wanted) {
  const [olds, news] = [childrenOf(shown), childrenOf(wanted)];
  // After a round, nearly everything is where it was.
  if (olds.length === news.length && olds.every((old, place) => identity(old) === identity(news[place]))) {
    for (const [place, old] of olds.entries()) patchNode(old, news[place]);
    return;
  }

  const spare = Map.groupBy(olds, identity);
  const children = news.map((child) => {
    const match = spare.get(identity(child))?.shift();
    if (match) patchNode(match, child);
    return match ?? child;
  });
  for (const unused of [...spare.values()].flat()) unused.remove();

  // Moving an element takes away its focus, so text is moved round the elements that are in order already.
  let next = shown.firstChild;
  for (const child of children) {
    while (next && !isElement(next) && isElement(child)) next = next.nextSibling;
    if (child === next) next = next.nextSibling;
    else shown.insertBefore(child, next);
  }
}

/** What makes two siblings the same thing from one drawing to the next. @param {Node} node */
function identity(node) {
  if (!isElement(node)) return node.nodeName;
  const mark = node.getAttribute("data-key") || node.getAttribute("data-action") || node.getAttribute("name");
  return `${node.nodeName} ${mark || node.getAttribute("class")?.split(" ", 1)[0]}`;
}

/** Several times as fast as spreading `childNodes`. @param {Node} node */
function childrenOf(node) {
  const children = [];
  for (let child = node.firstChild; child; child = child.nextSibling) children.push(child);
  return children;
}

/**
 * Not `instanceof`, which fails in a window that has been detached from the page.
 * @param {Node} node
 * @returns {node is Element}
 */
function isElement(node) {
  return node.nodeType === Node.ELEMENT_NODE;
}
