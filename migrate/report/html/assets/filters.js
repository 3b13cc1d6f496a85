// Shows the filters and applies them. The page is complete without this script.
"use strict";

const form = document.getElementById("filters");
const menus = [...form.querySelectorAll("select")];
const files = [...document.querySelectorAll(".file")].map((element) => {
  const path = element.querySelector("h3").textContent;
  const findings = [...element.querySelectorAll("article")].map((article) => ({
    article,
    text: `${path} ${article.textContent}`.toLowerCase(),
  }));
  return { element, findings };
});
const total = files.reduce((sum, file) => sum + file.findings.length, 0);

// The option "Everything left" stands for every state but one.
function accepts(menu, value) {
  const { except } = menu.selectedOptions[0].dataset;
  return except ? value !== except : value === menu.value;
}

function applyFilters() {
  const words = form.elements.text.value.toLowerCase().split(/\s+/).filter(Boolean);
  const chosen = menus.filter((menu) => menu.value);
  const isFiltered = words.length + chosen.length > 0;
  let shown = 0;
  for (const { element, findings } of files) {
    const before = shown;
    for (const { article, text } of findings) {
      const matches =
        chosen.every((menu) => accepts(menu, article.dataset[menu.name])) &&
        words.every((word) => text.includes(word));
      article.toggleAttribute("hidden", !matches);
      if (matches) shown += 1;
    }
    element.toggleAttribute("hidden", isFiltered && shown === before);
  }
  form.elements.count.textContent =
    `${shown.toLocaleString("en")} of ${total.toLocaleString("en")} shown`;
  document.getElementById("no-match").hidden = shown > 0;
}

form.addEventListener("input", applyFilters);
form.addEventListener("change", applyFilters);
form.addEventListener("submit", (event) => event.preventDefault());
form.elements.clear.addEventListener("click", () => {
  form.reset();
  applyFilters();
});
// Going back to the page restores the fields without an input event.
window.addEventListener("pageshow", applyFilters);
form.hidden = false;
