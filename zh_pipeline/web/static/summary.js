// A summary beside its text, which is shaded by salience.
import { element } from "./dom.js";
import { saying } from "./words.js";

export function drawSummary({ items, outline, keywords, lang }) {
  const chips = (keywords ?? []).map((word) => element("span", { class: "keyword" }, word));
  const left = element(
    "div",
    {},
    saying("h3", "summary"),
    element("div", { lang }, outline.flatMap(section)),
    chips.length && [saying("h3", "keywords"), element("div", { lang }, chips)],
  );
  const text = element("div", { class: "shaded", lang }, items.flatMap(shaded));
  return [element("div", { class: "columns" }, left, element("div", {}, saying("h3", "fullText"), text))];
}

function section({ heading, lines }) {
  const items = lines.map(([time, text]) => element("li", {}, time && element("time", {}, time), text));
  return [heading && element("h4", {}, heading), element("ul", { class: "summary" }, items)];
}

function shaded({ text, gap, salience, selected }) {
  const span = element("span", { class: selected && "chosen", title: salience.toFixed(2) }, text);
  span.style.setProperty("--shade", Math.sqrt(salience));
  return [span, gap];
}
