const byId = (id) => document.getElementById(id);
const forms = JSON.parse(byId("forms").textContent);
let latest = 0;

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function showForm() {
  const { slots, channels } = forms[byId("response").value];
  byId("slots").replaceChildren(
    ...slots.map(({ name, value, suggestions }, index) => {
      const input = element("input", { name, value, placeholder: "unset", autocomplete: "off" });
      input.setAttribute("list", `values-${index}`);
      const options = suggestions.map((suggestion) => element("option", { value: suggestion }));
      return element("label", {}, name, input, element("datalist", { id: `values-${index}` }, ...options));
    }),
  );
  byId("channel").replaceChildren(new Option("any other", ""), ...channels.map((name) => new Option(name)));
  byId("channel-field").hidden = channels.length === 0;
}

function read(text) {
  try {
    const value = JSON.parse(text);
    // 12.50 and 1e5 would not be copied as they were typed.
    return typeof value === "number" && String(value) !== text ? text : value;
  } catch {
    return text === "" ? null : text;
  }
}

async function ask() {
  const number = ++latest;
  const inputs = [...byId("slots").querySelectorAll("input")];
  const slots = Object.fromEntries(inputs.map((input) => [input.name, read(input.value)]));
  const request = {
    response: byId("response").value,
    arguments: slots,
    tracker: { slots },
    channel: { name: byId("channel").value },
  };
  // The page's own query holds the token, if that is how it was given.
  const address = `${location.origin}${location.pathname.replace(/\/$/, "")}/try${location.search}`;
  try {
    const answer = await fetch(address, { method: "POST", body: JSON.stringify(request) });
    if (!answer.ok) throw new Error((await answer.json()).error);
    const escapedByServer = await answer.text();
    if (number === latest) byId("result").innerHTML = escapedByServer;
  } catch (error) {
    const problem = element("p", { className: "flag" }, `No answer from the server: ${error.message}`);
    if (number === latest) byId("result").replaceChildren(problem);
  }
}

const form = document.querySelector("form");
form.addEventListener("submit", (event) => event.preventDefault());
form.addEventListener("input", (event) => {
  if (event.target === byId("response")) showForm();
  ask();
});
showForm();
ask();
