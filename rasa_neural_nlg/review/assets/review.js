const byId = (id) => document.getElementById(id);
const sections = [...document.querySelectorAll("section")].map((section) => ({
  section,
  rows: [...section.querySelectorAll(".row")].map((row) => ({
    row,
    text: `${section.dataset.name} ${row.textContent}`.replace(/\s+/g, " ").toLowerCase(),
  })),
}));

function filter() {
  const words = byId("search").value.toLowerCase().split(/\s+/);
  const wanted = ["new", "fallback"].filter((kind) => byId(`only-${kind}`).checked);
  const isFiltered = wanted.length > 0 || words.some(Boolean);
  let found = 0;
  for (const { section, rows } of sections) {
    const before = found;
    for (const { row, text } of rows) {
      row.hidden = !(words.every((word) => text.includes(word)) && wanted.every((kind) => kind in row.dataset));
      found += !row.hidden;
    }
    section.hidden = isFiltered && found === before;
  }
  byId("found").value = isFiltered ? `${found} found` : "";
  byId("nothing").hidden = found > 0;
}

document.querySelector("nav").addEventListener("input", filter);
addEventListener("pageshow", filter);
