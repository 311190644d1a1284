// Keeps the page in step with the sentence. The server draws the parse and the plot, with all text escaped.

import { LOST, Stream, call } from "./api.js";

const WORD_MILLISECONDS = 650;
const PAPER_EXAMPLES = ["The snake was given to the dog by Peter", "John gave a bone to the dog"];
const MODELS = {
  english: { title: "English", examples: [
    "The snake was given to the dog by Peter",
    "send the keys to the plumber no sorry to the painter",
    "the dog who ate the snake was uh given a bone",
    "my train is late can you move the the meeting to friday",
  ] },
  jain1989: { title: "Jain 1989", examples: PAPER_EXAMPLES },
  jain1990: { title: "Jain & Waibel 1990", examples: ["The dog who ate the snake was given a bone", PAPER_EXAMPLES[1]] },
};
const { model, form, text, play, examples, error, hint, parse, next, time, plot, step, heard } = Object.fromEntries(
  [...document.querySelectorAll("[id]")].map((element) => [element.id, element]),
);
let stream, timer;
let plotted = null;
let isBusy = false;
let isStale = false;

const wordsOf = (sentence) => sentence.split(/\s+/).filter(Boolean);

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
  isBusy = true;
  while (isStale) {
    isStale = false;
    const problem = await draw().catch(() => LOST.error);
    error.hidden = !problem;
    error.textContent = problem ?? "";
  }
  isBusy = false;
}

async function draw() {
  const words = wordsOf(text.value);
  const count = Math.min(step.valueAsNumber, words.length);
  const said = words.slice(0, count).join(" ");
  if (stream?.model !== model.value || stream.isClosed) {
    stream?.close();
    stream = new Stream(model.value);
  }
  const update = await stream.ask({ op: "revise", hypothesis: said, draw: true });
  if (update.error) return update.error;
  const { next_words: likely = [] } = count ? await stream.ask({ op: "next_words", count: 6 }) : {};
  hint.hidden = count > 0;
  parse.innerHTML = update.html;
  next.replaceChildren(...likely.map(([word, chance]) => suggestion(said, word, chance)));
  return drawPlot(words, count);
}

function suggestion(said, word, chance) {
  const element = button(word, () => {
    stop();
    say(said + (/^('|n't)/.test(word) ? "" : " ") + word);
    text.focus();
  });
  element.appendChild(document.createElement("small")).textContent = `${Math.round(100 * chance)}%`;
  return element;
}

async function drawPlot(words, count) {
  const request = { text: words.join(" "), model: model.value, width: parse.clientWidth - 12 };
  if (words.length && plotted !== JSON.stringify(request)) {
    const trace = await call("trace", request);
    time.hidden = Boolean(trace.error);
    if (trace.error) return trace.error;
    plot.innerHTML = trace.svg;
    plotted = JSON.stringify(request);
  }
  time.hidden = !words.length;
  heard.value = `word ${count} of ${words.length}`;
  plot.querySelectorAll(".step").forEach((column, at) => {
    column.classList.toggle("now", at === count - 1);
    if (at === count - 1) plot.scrollLeft = column.x.baseVal.value - plot.clientWidth / 2;
  });
}

function say(sentence) {
  if (text.value !== sentence) text.value = sentence;
  step.max = Math.max(wordsOf(sentence).length, 1);
  step.value = step.max;
  refresh();
}

function start(sentence) {
  const words = wordsOf(sentence);
  const advance = (count) => {
    say(words.slice(0, count).join(" "));
    text.scrollLeft = text.scrollWidth;
    if (count < words.length) timer = setTimeout(advance, WORD_MILLISECONDS, count + 1);
    else stop();
  };
  stop();
  play.textContent = "Stop";
  advance(1);
}

function stop() {
  clearTimeout(timer);
  timer = null;
  play.textContent = "Play";
}

const examplesOfModel = () => (MODELS[model.value] ?? MODELS.english).examples;

function chooseModel() {
  examples.replaceChildren(...examplesOfModel().map((sentence) => button(sentence, () => start(sentence))));
  refresh();
}

text.oninput = () => (stop(), say(text.value));
step.oninput = () => (stop(), refresh());
window.onresize = refresh;
model.onchange = chooseModel;
form.onsubmit = (event) => {
  event.preventDefault();
  if (timer) stop();
  else start(text.value.trim() || examplesOfModel()[0]);
};

const { models } = await call("status");
model.append(...models.map((name) => new Option(MODELS[name]?.title ?? "Your model", name)));
chooseModel();
say(text.value);
