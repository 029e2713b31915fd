// Filters the report's jobs. Each <template class="pack"> has a line of words for each of its jobs,
// and those jobs' HTML in compressed form. The first pack's jobs are in the page already.
const JOBS_AT_ONCE = 100;
const SEARCHED_DIGITS = 16;
const [search, state, flagged, errors, shown, list, more] = [
  "search",
  "state",
  "flagged",
  "errors",
  "shown",
  "list",
  "more",
].map((id) => document.getElementById(id));

const jobs = [];
for (const template of document.querySelectorAll("template.pack")) {
  const pack = { template, cards: null };
  const lines = template.content.textContent.trim().split("\n");
  for (const [index, line] of lines.entries()) {
    const [jobState, level] = line.split(" ", 2);
    const words = line.slice(`${jobState} ${level} `.length);
    jobs.push({ pack, index, state: jobState, level, words, card: null });
  }
}
for (const [index, card] of [...list.children].entries()) jobs[index].card = card;

async function unpack(template) {
  const text = atob(template.dataset.cards);
  const bytes = new Uint8Array(text.length).map((_, index) => text.charCodeAt(index));
  const stream = new Response(bytes).body.pipeThrough(new DecompressionStream("deflate"));
  return (await new Response(stream).text()).split(/(?=<details class="job)/);
}

async function cardOf(job) {
  if (!job.card) {
    job.pack.cards ??= unpack(job.pack.template);
    const holder = document.createElement("template");
    holder.innerHTML = (await job.pack.cards)[job.index];
    job.card = holder.content.firstElementChild;
  }
  return job.card;
}

function matching() {
  const words = search.value
    .toLowerCase()
    .split(/\s+/)
    .map((word) => (/^[0-9a-f]+$/.test(word) ? word.slice(0, SEARCHED_DIGITS) : word));
  return jobs.filter(
    (job) =>
      (!state.value || job.state === state.value) &&
      (!flagged.checked || job.level !== "ok") &&
      (!errors.checked || job.level === "error") &&
      words.every((word) => job.words.includes(word)),
  );
}

let latestRequest = 0;
async function show(limit) {
  latestRequest += 1;
  const request = latestRequest;
  const found = matching();
  const cards = await Promise.all(found.slice(0, limit).map(cardOf));
  if (request !== latestRequest) return; // The filter changed while these were unpacked.
  const isListed = (card, index) => card === list.children[index];
  if (cards.length !== list.children.length || !cards.every(isListed)) {
    list.replaceChildren(...cards);
  }
  shown.textContent = `${found.length.toLocaleString("en")} of ${jobs.length.toLocaleString("en")}`;
  more.hidden = cards.length === found.length;
}

const filter = () => show(JOBS_AT_ONCE);
for (const control of [search, state, flagged, errors]) control.addEventListener("input", filter);

more.addEventListener("click", async () => {
  const listed = list.children.length;
  await show(listed + JOBS_AT_ONCE);
  list.children[listed]?.querySelector("summary").focus(); // The keyboard goes on from there.
});

function filterOnlyBy(words) {
  search.value = words;
  state.value = "";
  flagged.checked = false;
  errors.checked = false;
  return filter();
}
for (const link of document.querySelectorAll("a[data-key]")) {
  link.addEventListener("click", () => filterOnlyBy(link.dataset.key));
}
// The job with the first fault is the first job. A filter may hide it, or it may have been folded.
document.querySelector("#first-fault[href^='#job-']")?.addEventListener("click", async () => {
  await filterOnlyBy("");
  jobs[0].card.open = true;
  jobs[0].card.scrollIntoView();
});
// After Back, a browser fills the controls in again once this script has run, and tells nobody.
window.addEventListener("pageshow", () => setTimeout(filter));
filter();
