// Makes the DOM match new HTML in place, so that focus, caret, scroll and whatever is half done survive.
// The files of this folder are joined into one module and share its scope.

const FIELDS = "input, textarea, select";
/** Whether Python last rendered a <details> open, as opposed to what the reader has done since. */
const renderedOpen = new WeakMap();

function keyOf(node) {
  if (node.nodeType !== 1) return null;
  const region = node.getAttribute("data-region");
  return region === null ? (node.getAttribute("data-key") ?? node.getAttribute("id")) : `region ${region}`;
}

const isToggle = (field) => field.type === "checkbox" || field.type === "radio";
const sameKind = (a, b) => a.nodeName === b.nodeName && (a.nodeName !== "INPUT" || a.type === b.type);

/** The value that Python gave a field. */
function rendered(field) {
  if (isToggle(field)) return field.defaultChecked;
  if (field.localName !== "select") return field.defaultValue;
  return ([...field.options].find((option) => option.defaultSelected) ?? field.options[0])?.value ?? "";
}

function restore(field) {
  const [property, value] = [isToggle(field) ? "checked" : "value", rendered(field)];
  if (field.type !== "file" && field[property] !== value) field[property] = value;
}

function parse(html, container) {
  const template = document.createElement("template");
  const drawing = container instanceof SVGElement;
  template.innerHTML = drawing ? `<svg>${html}</svg>` : html;
  for (const details of template.content.querySelectorAll("details")) renderedOpen.set(details, details.open);
  return drawing ? template.content.firstChild : template.content;
}

function morphChildren(parent, wanted, inUse) {
  const keys = new Set([...wanted.childNodes].map(keyOf));
  const keyed = new Map();
  const unkeyed = new Map();
  const spare = new Set(parent.childNodes);
  for (const node of spare) {
    const key = keyOf(node);
    if (key === null) (unkeyed.get(node.nodeName) ?? unkeyed.set(node.nodeName, []).get(node.nodeName)).push(node);
    else if (keys.has(key)) keyed.set(key, node);
  }
  const pairs = [...wanted.childNodes].map((next) => {
    const old = keyOf(next) === null ? unkeyed.get(next.nodeName)?.shift() : keyed.get(keyOf(next));
    return [old && sameKind(old, next) && spare.delete(old) ? old : null, next];
  });
  for (const node of spare) {
    // Closing gives the focus back to where it was before the dialog opened.
    for (const dialog of [node, ...(node.querySelectorAll?.("dialog") ?? [])]) if (dialog.localName === "dialog") dialog.close();
    node.remove();
  }
  let cursor = parent.firstChild;
  for (const [old, next] of pairs) {
    if (old && (old === cursor || old.contains(document.activeElement))) cursor = old.nextSibling;
    else parent.insertBefore(old ?? next, cursor);
    if (old) morphNode(old, next, inUse);
  }
}

function morphNode(old, next, inUse) {
  if (old.nodeType !== 1) {
    if (old.nodeValue !== next.nodeValue) old.nodeValue = next.nodeValue;
    return;
  }
  if (old.isEqualNode(next)) return;
  const field = old.matches(FIELDS);
  const [before, shown] = field ? [rendered(old), isToggle(old) ? old.checked : old.value] : [];
  morphAttributes(old, next);
  if (!old.hasAttribute("data-region")) morphChildren(old, next, inUse);
  if (!field || rendered(old) === before) return;
  const property = isToggle(old) ? "checked" : "value";
  if (!inUse(old)) restore(old);
  else if (old[property] !== shown) old[property] = shown;
}

function morphAttributes(old, next) {
  const readersOwn = old.localName === "dialog" || (old.localName === "details" && renderedOpen.get(old) === next.open);
  if (old.localName === "details") renderedOpen.set(old, next.open);
  for (const name of new Set([...old.getAttributeNames(), ...next.getAttributeNames()])) {
    const value = next.getAttribute(name);
    if (name === "open" && readersOwn) continue;
    if (value === null) old.removeAttribute(name);
    else if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
}
