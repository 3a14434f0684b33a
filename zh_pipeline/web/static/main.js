// Start the page, and show the task that its address names.
import { drawAlignment } from "./alignment.js";
import { drawPhrases } from "./phrases.js";
import { drawSummary } from "./summary.js";
import { Task } from "./task.js";
import { drawTrees } from "./trees.js";
import { showLanguage, switchLanguage } from "./words.js";

const tasks = [
  new Task("parse", drawTrees),
  new Task("summarize", drawSummary),
  new Task("align", drawAlignment),
  new Task("phrases", drawPhrases),
];

function showTask() {
  const current = tasks.find(({ name }) => location.hash === `#${name}`) ?? tasks[0];
  for (const task of tasks) {
    task.section.hidden = task !== current;
    document.querySelector(`nav [href="#${task.name}"]`).ariaCurrent = task === current ? "page" : null;
  }
  current.open();
}

document.getElementById("language").addEventListener("click", switchLanguage);
addEventListener("hashchange", showTask);
showLanguage();
showTask();
