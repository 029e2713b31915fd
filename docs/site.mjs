// The theme's search splits an id such as JOB-1 at its hyphen, and cannot tell it from JOB-12.
// So when the query is a requirement's id, that requirement is put above the theme's own results.

import REQUIREMENTS from "./requirements.mjs"; // It is written when the site is gathered.

const input = document.querySelector(".md-search__input");
const list = element("ol", "md-search-result__list");
document.querySelector(".md-search-result__meta").after(list);

function element(name, className, ...children) {
  const made = document.createElement(name);
  made.className = className;
  made.append(...children);
  return made;
}

function resultFor(id) {
  const { place, text } = REQUIREMENTS[id];
  const article = element(
    "article",
    "md-search-result__article md-typeset",
    element("h1", "", id),
    element("p", "", text),
  );
  article.dataset.mdScore = Number.MAX_SAFE_INTEGER; // The Enter key opens the best result.
  const link = element("a", "md-search-result__link", article);
  link.href = new URL(place, import.meta.url);
  return element("li", "md-search-result__item", link);
}

function update() {
  // An id may be typed as "awd 1", or pasted from a finding as "[AWD-1]".
  const id = input.value.toUpperCase().replace(/^\W*([A-Z]+)\W*(\d+)\W*$/, "$1-$2");
  list.replaceChildren(...(Object.hasOwn(REQUIREMENTS, id) ? [resultFor(id)] : []));
}

input.addEventListener("input", update);
input.form.addEventListener("reset", () => list.replaceChildren());
