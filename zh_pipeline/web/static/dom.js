// Building elements. Strings become text nodes, so a user's text is never read as markup.

export function element(tag, attributes = {}, ...children) {
  const isSvg = tag === "svg" || tag === "path";
  const made = isSvg
    ? document.createElementNS("http://www.w3.org/2000/svg", tag)
    : document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) made.addEventListener(name.slice(2), value);
    else if (value !== false && value !== undefined) made.setAttribute(name, value);
  }
  made.append(...children.flat().filter(Boolean));
  return made;
}
