// Dependency trees. The server draws them as it does for `parse --format svg`.
import { element } from "./dom.js";

export function drawTrees({ items, lang }) {
  return items.map(({ text, markup, width, height }) => {
    const tree = element("svg", { width, height, role: "img", "aria-label": text });
    tree.innerHTML = markup; // the one place that takes markup; the server has escaped the words
    const scroller = element("div", { class: "scroller" }, tree);
    return element("figure", { lang }, element("figcaption", {}, text), scroller);
  });
}
