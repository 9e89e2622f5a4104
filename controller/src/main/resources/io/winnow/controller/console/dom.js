// Every string becomes a text node or an attribute's value. Nothing here parses markup.
const SVG_TAGS = new Set(["svg", "path"]);
const HANDLERS = ["onclick", "onchange", "oninput", "onsubmit", "onkeydown"];

/** An element, as in h("a.button", {href}, "Text"). Children may be nested arrays; null and false are left out. */
export function h(selector, ...content) {
  const [tag, ...classes] = selector.split(".");
  const element = SVG_TAGS.has(tag) ? document.createElementNS("http://www.w3.org/2000/svg", tag) : document.createElement(tag);
  if (classes.length) element.classList.add(...classes.filter(Boolean));
  const attributes = content[0]?.constructor === Object ? content.shift() : {};
  for (const [name, value] of Object.entries(attributes)) {
    // A handler that happened to return false would cancel its event.
    if (HANDLERS.includes(name)) element[name] = event => void value(event);
    else if (value != null && value !== false) element.setAttribute(name, value === true ? "" : value);
  }
  element.append(...nodes(content));
  return element;
}

function nodes(content) {
  return content.flat(Infinity).filter(child => child != null && child !== false)
    .map(child => child instanceof Node ? child : document.createTextNode(child));
}

const keyOf = node => node.dataset?.key;

/**
 * Gives the parent this content, and keeps the elements that are alike, so that a refresh disturbs neither the focus
 * nor a selection. An element with another data-key is never reused: a button must not come to act on another row.
 */
export function patch(parent, ...content) {
  const wanted = nodes(content);
  const keys = new Set(wanted.map(keyOf));
  [...parent.childNodes].filter(old => keyOf(old) && !keys.has(keyOf(old))).forEach(old => old.remove());
  wanted.forEach((next, index) => {
    const old = parent.childNodes[index];
    if (!old) parent.append(next);
    else if (keyOf(old) && keyOf(old) !== keyOf(next)) old.before(next);
    else if (old.nodeName !== next.nodeName || keyOf(old) !== keyOf(next)) old.replaceWith(next);
    else if (old instanceof Element) update(old, next);
    else if (old.data !== next.data) old.data = next.data;
  });
  while (parent.childNodes.length > wanted.length) parent.lastChild.remove();
}

function update(old, next) {
  old.getAttributeNames().filter(name => name !== "open" && !next.hasAttribute(name)).forEach(name => old.removeAttribute(name));
  for (const {name, value} of next.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  HANDLERS.forEach(name => old[name] = next[name]);
  const value = next.value;
  patch(old, [...next.childNodes]);
  if (old.matches("input, select") && old !== document.activeElement) {
    old.checked = next.checked;
    if (old.value !== value) old.value = value;
  }
}
