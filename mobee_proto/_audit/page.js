const [search, state, flagged, shown] = ["search", "state", "flagged", "shown"].map((id) =>
  document.getElementById(id),
);
const jobs = [...document.querySelectorAll("tbody.job")].map((body) => ({
  body,
  text: `${body.dataset.keys} ${body.textContent}`.toLowerCase(),
  flagged: body.querySelector(".chip") !== null,
}));

function filter() {
  const words = search.value.toLowerCase().split(/\s+/);
  for (const job of jobs) {
    job.body.hidden = !(
      words.every((word) => job.text.includes(word)) &&
      ["", job.body.dataset.state].includes(state.value) &&
      (job.flagged || !flagged.checked)
    );
  }
  shown.textContent = `${jobs.filter((job) => !job.body.hidden).length} of ${jobs.length}`;
}

for (const control of [search, state, flagged]) control.addEventListener("input", filter);
for (const { body } of jobs) {
  const [summary, more] = body.rows;
  summary.addEventListener("click", () => {
    more.hidden = !more.hidden;
    summary.querySelector("button").setAttribute("aria-expanded", !more.hidden);
  });
}
filter();
