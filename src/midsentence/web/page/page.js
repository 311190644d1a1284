// Keeps the page in step with the text. The server draws the parse and the plot, with all text escaped.

import { call } from "./api.js";
import { replaceAll, replaceRange } from "./editing.js";
import { describe } from "./examples.js";
import { SCHEMAS } from "./schemas.js";
import { fillToolbar } from "./toolbar.js";

const WORD_MILLISECONDS = 650;
const RETRY_MILLISECONDS = 1000;
const SLOW_MILLISECONDS = 4000;
const SLOW = "The server is not answering yet. The page will carry on when it does.";
const SENT_CHARACTERS = 30_000; // more than the server reads, so that it can say where it stopped
const ANSWERS_FROM = 0.5; // of end_of_turn
const NOTHING = { words: 0, heard: 0, clean: "", end_of_turn: null, doubts: [], parse: "", offers: [] };

const { model, form, asked, prompt, text, play, examples, error, results, step, heard } = byId();
const { meant, cleanTitle, clean, turn, verdict, hint, parse, next, plot } = byId();
const { choice, editor, schema, problem, filling, fillingTitle, filled } = byId();
let ownSchema = ""; // kept while another is chosen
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
    const slowTimer = setTimeout(tell, SLOW_MILLISECONDS, SLOW, "alert");
    await update().catch(fail);
    clearTimeout(slowTimer);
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
    schema: schema.value,
    model: model.value,
    heard: position,
    width: plot.clientWidth - 1, // which may have been rounded up
  };
  const view = await call("view", request);
  needsModels = false;
  show(view, request.text);
  tell(view.note, "status");
  if (view.plot) placePlot(view.heard - 1 - view.plot_start);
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
  say(error, message);
}

function say(element, message) {
  element.hidden = !message;
  if (element.textContent !== (message ?? "")) element.textContent = message ?? ""; // or a screen reader would say it again
}

function show(view, source) {
  hint.hidden = view.heard > 0;
  meant.hidden = step.parentElement.hidden = view.heard === 0;
  step.max = view.words;
  step.value = position ?? view.words;
  heard.value = `word ${view.heard} of ${view.words}`;
  cleanTitle.textContent = view.is_formatted ? "Formatted text" : "Clean text";
  clean.textContent = view.clean;
  clean.scrollTop = clean.scrollHeight;
  showTurn(view);
  showFilling(view.filling ?? {});
  parse.innerHTML = view.parse;
  parse.scrollTop = parse.lastElementChild?.offsetTop ?? 0;
  next.ariaLabel = view.offers[0]?.[1] == null ? "Its words" : "Likely next";
  fillToolbar(next, view.offers.map((offer) => suggestion(offer, view, source)));
  if (view.plot !== shown.plot) plot.innerHTML = view.plot ?? "";
  shown = view;
}

function showTurn({ end_of_turn: probability, confirmed, doubts }) {
  turn.hidden = probability === null;
  turn.classList.toggle("answers", probability >= ANSWERS_FROM);
  turn.textContent = probability >= ANSWERS_FROM ? "Would answer now" : "Would keep listening";
  const answer = confirmed == null ? "" : `The answer is ${confirmed ? "yes" : "no"}. `;
  const question = doubts.length ? `Ask again about ${doubts.map((words) => `“${words}”`).join(", ")}.` : "";
  verdict.textContent = answer + question;
  verdict.hidden = !verdict.textContent;
}

function showFilling({ title, html, error: cause }) {
  filling.hidden = !html;
  fillingTitle.textContent = title;
  filled.innerHTML = html ?? "";
  say(problem, cause && `This schema cannot be used: ${cause}.`);
}

// Fits the plot to the first screen, marks the column of the last word heard, and scrolls to it and the latest panels.
function placePlot(number) {
  plot.style.setProperty("--top", `${plot.getBoundingClientRect().top + scrollY}px`);
  for (const row of [".step", ".axis text"]) {
    plot.querySelectorAll(row).forEach((element, at) => element.classList.toggle("now", at === number));
  }
  const column = plot.querySelector(".step.now");
  plot.scrollLeft = column.x.baseVal.value + column.width.baseVal.value / 2 - plot.clientWidth / 2;
  const begun = [...plot.querySelectorAll(".name")].filter((name) => name.dataset.onset <= number);
  const room = plot.clientHeight - plot.querySelector(".axis").clientHeight;
  plot.scrollTop = begun.find((name) => begun.at(-1).dataset.bottom - name.dataset.top <= room)?.dataset.top ?? 0;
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
  const isClitic = /^('|n't)/.test(word);
  const written = characters.slice(0, start).join("");
  const before = isClitic ? written.trimEnd() : written;
  const after = characters.slice(end).join("");
  const spaceBefore = !isClitic && start === end && /\S$/.test(before) ? " " : "";
  const spaceAfter = after ? "" : " "; // for the next word that is typed
  replaceRange(text, before.length, text.value.length - after.length, spaceBefore + word + spaceAfter);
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
  if (!asked.hidden) replaceAll(prompt, example.prompt ?? "");
  replaceAll(text, example.text);
  if (matchMedia("(pointer: coarse)").matches) document.activeElement.blur(); // or a phone's keyboard would hide it
  start(1);
}

function chosenExamples() {
  return (SCHEMAS[choice.value] ?? describe(model.value)).examples;
}

function showExamples() {
  asked.hidden = !describe(model.value).hearsPrompt;
  fillToolbar(examples, chosenExamples().map((example) => button(example.text, () => playExample(example))));
}

function chooseSchema() {
  const isOwn = choice.value === "own";
  schema.value = isOwn ? ownSchema : (JSON.stringify(SCHEMAS[choice.value]?.json, null, 2) ?? "");
  editor.hidden = !choice.value;
  editor.open = isOwn;
  showExamples();
  refresh();
}

function schemaEdited() {
  ownSchema = schema.value;
  choice.value = "own";
  refresh();
}

text.oninput = edited;
schema.oninput = schemaEdited;
choice.onchange = chooseSchema;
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
  else if (text.value.trim()) start(shown.heard < shown.words ? shown.heard + 1 : 1);
  else if (prompt.value.trim() && !asked.hidden) text.focus(); // the prompt awaits its answer
  else playExample(chosenExamples()[0]);
};

refresh();
