// Keeps the page in step with the text. The server draws the parse and the plot, with all text escaped.

import { call } from "./api.js";
import { describe } from "./examples.js";

const WORD_MILLISECONDS = 650;
const RETRY_MILLISECONDS = 1000;
const SENT_CHARACTERS = 30_000; // more than the server reads, so that it can say where it stopped
const ANSWERS_FROM = 0.5; // of end_of_turn
const LATEST_PANELS = 4; // of the plot, kept in view
const NOTHING = { words: 0, heard: 0, clean: "", end_of_turn: null, parse: "", offers: [] };

const { model, form, asked, prompt, text, play, examples, error, results, step, heard } = byId();
const { meant, clean, turn, hint, parse, next, plot } = byId();
let position = null; // where the slider stands, in words; null follows the end of the text
let shown = NOTHING;
let isPlaying = false;
let isBusy = false;
let isStale = false;
let needsModels = true;
let playTimer, retryTimer;

function byId() {
  return Object.fromEntries([...document.querySelectorAll("[id]")].map((element) => [element.id, element]));
}

function button(label, action) {
  const element = document.createElement("button");
  element.textContent = label;
  element.onclick = action;
  return element;
}

// One refresh runs at a time, so that fast typing skips states and never queues them.
async function refresh() {
  isStale = true;
  if (isBusy) return;
  clearTimeout(retryTimer);
  clearTimeout(playTimer);
  results.ariaBusy = isBusy = true;
  while (isStale) {
    isStale = false;
    await update().catch(fail);
  }
  results.ariaBusy = isBusy = false;
  if (shown.heard === shown.words) stop();
  if (isPlaying) playTimer = setTimeout(moveTo, WORD_MILLISECONDS, shown.heard + 1);
}

async function update() {
  if (needsModels) await listModels();
  const request = {
    text: text.value.slice(0, SENT_CHARACTERS),
    prompt: prompt.value.slice(-SENT_CHARACTERS),
    model: model.value,
    heard: position,
    width: plot.clientWidth - 1, // which may have been rounded up
  };
  const view = await call("view", request);
  needsModels = false;
  show(view, request.text);
  tell(view.note, "status");
}

function fail(failure) {
  show(NOTHING, "");
  hint.hidden = true;
  tell(failure.message, "alert");
  // Any failure is tried once more, since a server that has started again may lack the model that was chosen.
  clearTimeout(retryTimer);
  if (failure.mayPass || !needsModels) retryTimer = setTimeout(refresh, RETRY_MILLISECONDS);
  needsModels = true;
}

async function listModels() {
  const { models } = await call("api/status");
  const chosen = model.value;
  model.replaceChildren(...models.map((name) => new Option(describe(name).title, name, false, name === chosen)));
  showExamples();
}

function tell(message, role) {
  error.role = role;
  error.hidden = !message;
  if (error.textContent !== (message ?? "")) error.textContent = message; // or a screen reader would say it again
}

function show(view, source) {
  hint.hidden = view.heard > 0;
  meant.hidden = step.parentElement.hidden = view.heard === 0;
  step.max = view.words;
  step.value = position ?? view.words;
  heard.value = `word ${view.heard} of ${view.words}`;
  clean.textContent = view.clean;
  clean.scrollTop = clean.scrollHeight;
  showTurn(view.end_of_turn);
  parse.innerHTML = view.parse;
  parse.scrollTop = parse.lastElementChild?.offsetTop ?? 0;
  next.ariaLabel = view.offers[0]?.[1] == null ? "Its words" : "Likely next";
  next.replaceChildren(...view.offers.map((offer) => suggestion(offer, view, source)));
  if (view.plot !== shown.plot) plot.innerHTML = view.plot ?? "";
  if (view.plot) markColumn(view.heard - 1 - view.plot_start);
  shown = view;
}

function showTurn(probability) {
  turn.hidden = probability === null;
  turn.classList.toggle("answers", probability >= ANSWERS_FROM);
  turn.textContent = probability >= ANSWERS_FROM ? "Would answer now" : "Would keep listening";
}

function markColumn(number) {
  for (const row of [".step", ".axis text"]) {
    plot.querySelectorAll(row).forEach((element, at) => element.classList.toggle("now", at === number));
  }
  const column = plot.querySelector(".step.now");
  plot.scrollLeft = column.x.baseVal.value + column.width.baseVal.value / 2 - plot.clientWidth / 2;
  const begun = [...plot.querySelectorAll(".name")].filter((name) => name.dataset.onset <= number);
  plot.scrollTop = begun.at(-LATEST_PANELS)?.dataset.top ?? 0;
}

function suggestion([word, probability], view, source) {
  const element = button(word, () => {
    if (text.value.slice(0, SENT_CHARACTERS) === source) insert(word, view.replaces);
  });
  element.disabled = view.heard < view.words;
  if (probability === null) return element;
  element.appendChild(document.createElement("small")).textContent = `${Math.round(100 * probability)}%`;
  return element;
}

function insert(word, [start, end]) {
  const characters = [...text.value]; // the server counts code points
  let before = characters.slice(0, start).join("");
  if (/^('|n't)/.test(word)) before = before.trimEnd();
  else if (start === end && /\S$/.test(before)) before += " ";
  text.value = before + word + characters.slice(end).join("");
  text.focus();
  edited();
}

function moveTo(count) {
  position = count;
  refresh();
}

function edited() {
  stop();
  moveTo(null);
}

// Playing moves the slider, and never touches the text.
function start(count) {
  isPlaying = true;
  play.textContent = "Stop";
  moveTo(count);
}

function stop() {
  clearTimeout(playTimer);
  isPlaying = false;
  play.textContent = "Play";
}

function playExample(example) {
  text.value = example.text;
  prompt.value = example.prompt ?? "";
  start(1);
}

function showExamples() {
  const chosen = describe(model.value);
  asked.hidden = !chosen.hearsPrompt;
  examples.replaceChildren(...chosen.examples.map((example) => button(example.text, () => playExample(example))));
}

text.oninput = edited;
prompt.oninput = window.onresize = refresh;
step.oninput = () => (stop(), moveTo(step.valueAsNumber));
model.onchange = () => (showExamples(), edited());
text.onkeydown = (event) => {
  if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
  event.preventDefault();
  form.requestSubmit();
};
form.onsubmit = (event) => {
  event.preventDefault();
  if (isPlaying) stop();
  else if (!text.value.trim()) playExample(describe(model.value).examples[0]);
  else start(shown.heard < shown.words ? shown.heard + 1 : 1);
};

refresh();
