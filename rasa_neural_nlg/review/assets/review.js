const ROWS_AT_ONCE = 10;
const NO_VALUE = "no value";
const folded = (text) => text.normalize("NFC").replace(/\s+/g, " ").trim().toLowerCase();
const hasAll = (text, words) => words.every((word) => text.includes(word));
const hasFlags = (node, flags) => flags.every((flag) => flag in node.dataset);

// A response's rows of combinations, with a filter for each slot. They enter the page only once it is opened.
class Combinations {
  constructor(details) {
    this.details = details;
    this.query = { words: [], flags: [], chosen: new Map() };
    details.addEventListener("toggle", () => this.draw());
  }

  get rows() {
    return (this.read ??= [...this.details.querySelector("template").content.children].map((node) => ({
      node,
      text: folded(node.textContent),
      values: new Map(JSON.parse(node.dataset.values).map(([slot, value]) => [slot, value ?? NO_VALUE])),
    })));
  }

  get choices() {
    const valuesOf = (slot) => [...new Set(this.rows.map((row) => row.values.get(slot)))].sort();
    return (this.listed ??= new Map([...this.rows[0].values.keys()].map((slot) => [slot, valuesOf(slot)])));
  }

  get matching() {
    const { words, flags, chosen } = this.query;
    const isChosen = (row) => [...chosen].every(([slot, value]) => row.values.get(slot) === value);
    return this.rows.filter((row) => hasAll(row.text, words) && hasFlags(row.node, flags) && isChosen(row));
  }

  // "terrace true" and "terrace=true" choose a value. As two words, they would also match other slots' values.
  parse(search) {
    const chosen = new Map();
    let rest = ` ${folded(search.replace(/[=:]/g, " "))} `;
    for (const [slot, values] of this.choices) {
      const pair = (value) => ` ${folded(`${slot} ${value}`.replace(/[=:]/g, " "))} `;
      const value = values.findLast((each) => rest.includes(pair(each)));
      if (value === undefined) continue;
      chosen.set(slot, value);
      rest = rest.replace(pair(value), " ");
    }
    return { chosen, rest };
  }

  show(isOpen) {
    this.details.open = isOpen;
    this.draw();
  }

  draw() {
    this.body?.remove();
    if (!this.details.open) return;
    const [list, count] = [element("div"), element("output", { className: "quiet" })];
    const more = element("button", { type: "button" }, "Show more");
    const extend = (number) => {
      const rows = this.matching;
      list.append(...rows.slice(list.children.length).slice(0, number).map((row) => row.node.cloneNode(true)));
      count.value = `${list.children.length} of ${rows.length} shown`;
      more.hidden = list.children.length === rows.length;
    };
    more.addEventListener("click", () => extend(5 * ROWS_AT_ONCE));
    const filters = [...this.choices].filter(([, values]) => values.length > 1).map(([slot, values]) => {
      const options = values.map((value) => new Option(value, value, false, value === this.query.chosen.get(slot)));
      const select = element("select", {}, new Option("any"), ...options);
      select.addEventListener("input", () => {
        if (select.selectedIndex) this.query.chosen.set(slot, select.value);
        else this.query.chosen.delete(slot);
        list.replaceChildren();
        extend(ROWS_AT_ONCE);
      });
      return element("label", {}, element("span", {}, slot), select);
    });
    extend(ROWS_AT_ONCE);
    const foot = element("p", { className: "more" }, count, more);
    this.body = element("div", {}, element("div", { className: "filters" }, ...filters), list, foot);
    this.details.append(this.body);
  }
}

const entries = new Map([...document.querySelectorAll("nav li")].map((entry) => [entry.textContent, entry]));
const responses = [...document.querySelectorAll(".response")].map((section) => {
  const details = section.querySelector(".combinations");
  return {
    section,
    name: folded(section.dataset.name),
    logged: section.querySelector(".logged"),
    combinations: details && new Combinations(details),
    // Without the badge and the file's name, which every line has.
    items: [...section.querySelectorAll(".item")].map((node) => ({
      node,
      text: folded((node.querySelector(".words") ?? node).textContent),
    })),
  };
});

// Shows what matches in one response, and says whether anything does.
function filterResponse({ name, items, logged, combinations }, search, flags) {
  const wordsOf = (text) => folded(text).split(" ").filter((word) => !name.includes(word));
  const words = wordsOf(search);
  const { chosen, rest } = (words.length && combinations?.parse(search)) || { chosen: new Map() };
  for (const { node, text } of items) node.hidden = chosen.size > 0 || !(hasAll(text, words) && hasFlags(node, flags));
  const isNarrowed = words.length + flags.length > 0;
  const shown = items.filter(({ node }) => !node.hidden);
  if (logged) {
    logged.open = isNarrowed && shown.some(({ node }) => logged.contains(node));
    logged.hidden = isNarrowed && !logged.open;
  }
  // The combinations open by themselves only where no sentence answers the search.
  const needsRows = isNarrowed && shown.every(({ node }) => logged?.contains(node));
  let hasRows = false;
  if (combinations) {
    combinations.query = needsRows
      ? { words: chosen.size ? wordsOf(rest) : words, flags, chosen }
      : { words: [], flags: [], chosen };
    hasRows = needsRows && combinations.matching.length > 0;
    combinations.show(hasRows);
  }
  return !isNarrowed || hasRows || shown.length > 0;
}

function filter() {
  const search = byId("search").value;
  const flags = ["approved", "fallback"].filter((flag) => byId(`only-${flag}`).checked);
  const isFiltered = flags.length > 0 || folded(search) !== "";
  let found = 0;
  for (const response of responses) {
    const matches = filterResponse(response, search, flags);
    response.section.hidden = entries.get(response.section.dataset.name).hidden = !matches;
    found += matches;
  }
  byId("overview").hidden = isFiltered;
  byId("found").value = isFiltered ? `${found} of ${responses.length} responses` : "";
  byId("nothing").hidden = found > 0;
}

const bar = document.querySelector(".bar");
bar.addEventListener("input", () => {
  filter();
  scrollTo(0, Math.min(scrollY, document.querySelector("header").offsetHeight));
});
// A browser may restore the search along with the page.
addEventListener("pageshow", () => (byId("search").value || bar.querySelector(":checked")) && filter());
// A response's link leads to the list of what needs action, which a search hides.
document.querySelector("main").addEventListener("click", ({ target }) => {
  if (target.matches("a.warn")) byId("overview").hidden = false;
});
// Headings stick just under the bar, which wraps on a narrow screen.
new ResizeObserver(() => document.documentElement.style.setProperty("--bar", `${bar.offsetHeight}px`)).observe(bar);
document.querySelector("nav details").open = !matchMedia("(max-width: 48rem)").matches;
