// All HTML that this puts in the page comes from the server's templates, which escape the author's text.
const one = (selector) => document.querySelector(selector);
const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const mode = () => one("main").dataset.mode;
const typed = new Map(); // by turn, so that neither an undo nor a failure loses a sentence
let selection = null; // {list, anchor, focus}, as places among the list's words
let latest = 0;
let pause;

async function send(path, message) {
  const body = JSON.stringify({ turn: one("main").dataset.turn, ...message });
  try {
    return await (await fetch(path, { method: "POST", body })).json();
  } catch {
    return { problem: "the page's server does not answer. Start it again, then repeat this. Earlier answers are safe." };
  }
}

function tell(text = "", isProblem = false) {
  Object.assign(one("#verdict"), { textContent: text, className: isProblem ? "problem" : "" });
}

function showPreview(html) {
  one("#preview").innerHTML = html ?? "";
  one("#preview").hidden = !html;
  one("#effect").hidden = Boolean(html) || mode() === "select";
}

function enter(newMode) {
  latest++;
  clearTimeout(pause);
  one("main").dataset.mode = newMode;
  selection = null;
  one("#conditions").hidden = true;
  tell();
  showPreview();
  if (newMode === "read") one("main h2").focus();
  if (newMode !== "type") return;
  const box = one("#text");
  box.value = typed.get(one("main").dataset.turn) ?? box.value;
  box.focus();
  box.setSelectionRange(box.value.length, box.value.length);
  if (box.value) check();
}

function showState({ state, notice }) {
  one("#state").innerHTML = state;
  one("#notice").textContent = notice;
  enter(mode());
}

// One at a time: a key that is pressed early must not answer a draft that nobody has seen.
async function exclusively(path, message, failure, onDone) {
  const state = one("#state");
  if (state.ariaBusy) return;
  state.ariaBusy = "true";
  latest++;
  clearTimeout(pause);
  const result = await send(path, message);
  state.ariaBusy = null;
  if (result.state) showState(result);
  else if (result.problem) tell(`${failure}: ${result.problem}`, true);
  else onDone(result);
}

const answer = (word, own) => exclusively("answer", { answer: word, ...own }, "Not saved");

function ownWording() {
  if (mode() === "type") return { text: one("#text").value };
  const chosen = all("[aria-selected=true]");
  return {
    response: one(".examples").dataset.response,
    example: all("[role=listbox]").indexOf(selection.list),
    span: [Number(chosen[0].dataset.start), Number(chosen.at(-1).dataset.end)],
    condition: Math.max(one("#conditions select").selectedIndex, 0),
  };
}

function check() {
  const number = ++latest;
  clearTimeout(pause);
  pause = setTimeout(async () => {
    const result = await send("try", ownWording());
    if (number !== latest) return;
    if (result.state) return showState(result);
    tell(result.problem ? `Not yet: ${result.problem}` : `${result.asks} If so, press Enter.`, result.problem);
    showPreview(result.html);
    const choices = one("#conditions select");
    if (!choices.length) choices.append(...(result.conditions ?? []).map((each) => new Option(each)));
    one("#conditions").hidden = choices.length < 2;
  }, 120);
}

function onTyped() {
  typed.set(one("main").dataset.turn, one("#text").value);
  check();
}

function select(list, focus, extend = false) {
  const words = [...list.children];
  focus = Math.min(Math.max(focus, 0), words.length - 1);
  const anchor = extend && selection?.list === list ? selection.anchor : focus;
  selection = { list, anchor, focus };
  const chosen = words.slice(Math.min(anchor, focus), Math.max(anchor, focus) + 1);
  for (const word of all("[role=option]")) word.ariaSelected = String(chosen.includes(word));
  for (const each of all("[role=listbox]")) each.tabIndex = each === list ? 0 : -1;
  list.setAttribute("aria-activedescendant", words[focus].id);
  list.focus();
  one("#conditions select").replaceChildren();
  check();
}

function moveSelection({ key, shiftKey }) {
  const { list, focus } = selection;
  const forward = getComputedStyle(list).direction === "rtl" ? -1 : 1;
  const places = { ArrowRight: focus + forward, ArrowLeft: focus - forward, Home: 0, End: Infinity };
  const lists = { ArrowUp: list.previousElementSibling, ArrowDown: list.nextElementSibling };
  if (key in places) select(list, places[key], shiftKey);
  else if (lists[key]) select(lists[key], 0);
  return key in places || key in lists;
}

const actions = {
  yes: () => answer("yes"),
  no: () => answer("no"),
  skip: () => answer("skip"),
  undo: () => answer("undo"),
  save: () => answer("yes", ownWording()),
  edit: () => enter("type"),
  back: () => enter("read"),
  insert({ slot }) {
    const box = one("#text");
    box.setRangeText(`{${slot}}`, box.selectionStart, box.selectionEnd, "end");
    box.focus();
    onTyped();
  },
  mark() {
    const box = one("#text");
    // The server counts characters, where a browser counts an emoji as two.
    const span = [box.selectionStart, box.selectionEnd].map((at) => [...box.value.slice(0, at)].length);
    const text = box.value;
    exclusively("try", { text, span }, "Not yet", (result) => {
      if (box.value === text) box.value = result.text;
      box.focus();
      onTyped();
    });
  },
  select({ response = one("main").dataset.response }) {
    exclusively("examples", { response }, "Not possible", ({ html }) => {
      enter("select");
      one("#examples").innerHTML = html;
      select(one("[role=listbox][tabindex='0']"), 0);
    });
  },
};

document.addEventListener("click", ({ target }) => {
  const data = target.closest("[data-action]")?.dataset;
  if (data && !one("#state").ariaBusy) actions[data.action](data);
});

document.addEventListener("keydown", (event) => {
  const { target, key, altKey } = event;
  if (event.ctrlKey || event.metaKey || event.isComposing) return;
  if (target.role === "listbox" && !altKey && moveSelection(event)) return event.preventDefault();
  if (key === "Enter" && (event.shiftKey || target.matches("button"))) return;
  // On a Mac, Alt+O with nothing selected types ø or ó.
  if (altKey && key !== "o" && target.id === "text" && target.selectionStart === target.selectionEnd) return;
  // With Alt, and on a keyboard of another script, `key` is not the Latin letter on the key.
  const letter = !altKey && /^[ -~]+$/.test(key) ? key : event.code.replace("Key", "");
  const shortcut = `${altKey ? "alt+" : ""}${letter}`.toLowerCase();
  const button = all(`.actions[data-in=${mode()}] button`).find((each) => each.ariaKeyShortcuts.toLowerCase() === shortcut);
  if (!button) return;
  event.preventDefault();
  if (!event.repeat) button.click();
});

document.addEventListener("input", ({ target }) => (target.id === "text" ? onTyped() : check()));

for (const type of ["mousedown", "mouseover"]) {
  document.addEventListener(type, (event) => {
    const word = event.target.closest?.("[role=option]");
    if (!word || event.buttons !== 1) return;
    const list = word.parentElement;
    if (type === "mouseover" && list !== selection.list) return;
    select(list, [...list.children].indexOf(word), type === "mouseover" || event.shiftKey);
  });
}

enter(mode());
