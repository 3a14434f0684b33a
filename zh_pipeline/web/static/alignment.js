// Beads side by side. Linked words light up together, and a bead opens to show its links as lines.
import { element } from "./dom.js";
import { saying } from "./words.js";

export function drawAlignment({ items, lang, language }) {
  const first = items.find((bead) => bead.links.length);
  return items.map((bead) => drawBead(bead, [lang, language], bead === first));
}

function drawBead(bead, langs, isOpen) {
  const words = (side) => pieces(bead, side).map(({ text, links }) => (links ? word(text, links) : text));
  const row = element(
    "div",
    { class: `pair ${bead.remark}`, onpointerover: light, onpointerleave: light },
    langs.map((lang, side) => element("div", { lang }, words(side))),
  );
  const confidence = bead.confidence.toFixed(2);
  if (bead.remark === "unaligned") row.append(saying("span", "unaligned", { class: "score" }));
  else if (!bead.links.length) row.append(element("span", { class: "score" }, confidence));
  else {
    const opener = element("button", { class: "score", "aria-expanded": "false" }, confidence);
    opener.addEventListener("click", () => {
      const shown = row.querySelector(".links");
      opener.ariaExpanded = !shown;
      if (shown) shown.remove();
      else row.append(diagram(bead, langs));
    });
    row.append(opener);
    if (isOpen) opener.click();
  }
  return row;
}

const word = (text, links) => element("span", { "data-links": links?.join(" ") }, text);

/** Cut one side into its linked words, with the numbers of their links, and the text between. */
function pieces({ texts, links }, side) {
  const characters = [...texts[side]]; // offsets count code points
  const byStart = Map.groupBy(links.keys(), (number) => links[number][side][0]);
  const found = [];
  let done = 0;
  for (const [start, numbers] of [...byStart].sort(([a], [b]) => a - b)) {
    found.push({ text: characters.slice(done, start).join("") });
    done = links[numbers[0]][side][1];
    found.push({ text: characters.slice(start, done).join(""), links: numbers });
  }
  return [...found, { text: characters.slice(done).join("") }];
}

function light({ target, currentTarget }) {
  const wanted = target.dataset.links?.split(" ") ?? [];
  for (const node of currentTarget.querySelectorAll("[data-links]")) {
    node.classList.toggle("lit", node.dataset.links.split(" ").some((n) => wanted.includes(n)));
  }
}

function diagram(bead, langs) {
  const [top, bottom] = langs.map((lang, side) => {
    const shown = pieces(bead, side).filter(({ text }) => text.trim());
    return element("p", { lang }, shown.map(({ text, links }) => word(text, links)));
  });
  const lines = element("svg", { "aria-hidden": "true" });
  new ResizeObserver(() => {
    const centre = (row, number) => {
      const box = row.querySelector(`[data-links~="${number}"]`).getBoundingClientRect();
      return box.left + box.width / 2 - lines.getBoundingClientRect().left;
    };
    const paths = bead.links.map((_, number) => {
      const [from, to] = [centre(top, number), centre(bottom, number)];
      return element("path", { d: `M${from} 2C${from} 26 ${to} 22 ${to} 46`, "data-links": number });
    });
    lines.replaceChildren(...paths);
  }).observe(top);
  return element("div", { class: "links scroller" }, element("div", {}, top, lines, bottom));
}
