const POLL_MILLISECONDS = 1000;
const STALE = {
  project: "Your last edit could not be read, so the replies below are from before it.",
  model: "The trained model could not be read, so the one before it is still in use.",
};
// What was typed outlasts a reload, in this tab alone.
const KEY = `playground ${document.title}`;
const typed = JSON.parse(sessionStorage.getItem(KEY)) ?? { response: "", channel: "", values: {} };
let forms = [];
let version = "";
let drawn = "";
let latest = 0;

// The page's own query holds the token, if that is how it was given.
const address = (path) => `${location.origin}${location.pathname.replace(/\/$/, "")}/${path}${location.search}`;
const inputs = () => [...byId("slots").querySelectorAll("input")];

function showProblems(problems) {
  const boxes = problems.map(([heading, detail]) =>
    element("div", { className: "problem" }, element("b", {}, heading), element("pre", {}, detail)),
  );
  // Drawn again, the same alert would be read out again.
  const text = boxes.map((box) => box.textContent).join("");
  if (text !== byId("problems").textContent) byId("problems").replaceChildren(...boxes);
}

function showForm() {
  const form = forms.find(({ name }) => name === typed.response) ?? forms[0];
  byId("response").value = typed.response = form.name;
  if (drawn === JSON.stringify(form)) return;
  drawn = JSON.stringify(form);
  const [kept, focused] = [new Map(typed.values[form.name]), document.activeElement.name];
  byId("slots").replaceChildren(
    ...form.slots.map(({ name, value, suggestions }, index) => {
      const input = element("input", { name, placeholder: "no value", autocomplete: "off", dir: "auto" });
      input.value = kept.get(name) ?? value;
      input.setAttribute("list", `values-${index}`);
      const options = suggestions.map((suggestion) => element("option", { value: suggestion }));
      return element("label", {}, name, input, element("datalist", { id: `values-${index}` }, ...options));
    }),
  );
  inputs().find((input) => input.name === focused)?.focus();
  const channels = form.channels.map((name) => new Option(name, name, false, name === typed.channel));
  byId("channel").replaceChildren(new Option("any other", ""), ...channels);
  byId("channel-field").hidden = channels.length === 0;
}

async function ask() {
  const number = ++latest;
  typed.values[typed.response] = inputs().map((input) => [input.name, input.value]);
  sessionStorage.setItem(KEY, JSON.stringify(typed));
  const request = {
    response: typed.response,
    arguments: Object.fromEntries(inputs().map((input) => [input.name, input.value || null])),
    tracker: {},
    channel: { name: byId("channel").value },
  };
  try {
    const options = { method: "POST", headers: { "X-Values": "typed" }, body: JSON.stringify(request) };
    const answer = await fetch(address("try"), options);
    if (!answer.ok) throw new Error((await answer.json()).error);
    const escapedByServer = await answer.text();
    if (number !== latest) return;
    const wasOpen = byId("result").querySelector("details")?.open;
    byId("result").innerHTML = escapedByServer;
    byId("result").querySelector("details").open = wasOpen;
  } catch (error) {
    const problem = element("p", { className: "flag" }, `No answer from the server: ${error.message}`);
    if (number === latest) byId("result").replaceChildren(element("section", { id: "replies" }, problem));
  }
}

async function follow() {
  let status;
  try {
    const answer = await fetch(address("state"), { headers: { "If-None-Match": version } });
    status = answer.status;
    if (status !== 304) {
      const state = await answer.json();
      if (!answer.ok) throw new Error(state.error);
      version = answer.headers.get("ETag");
      showProblems(Object.entries(state.problems).map(([part, error]) => [STALE[part], error]));
      forms = state.forms;
      byId("response").replaceChildren(...forms.map(({ name }) => name).sort().map((name) => new Option(name)));
      showForm();
      ask();
    }
  } catch (error) {
    version = "";
    showProblems([["The server does not answer, so the replies below may be out of date.", error.message]]);
  }
  // With a wrong token, the browser would ask for a password each time.
  if (status !== 401) setTimeout(follow, POLL_MILLISECONDS);
}

const form = document.querySelector("form");
form.addEventListener("submit", (event) => event.preventDefault());
form.addEventListener("input", () => {
  Object.assign(typed, { response: byId("response").value, channel: byId("channel").value });
  showForm();
  ask();
});
follow();
