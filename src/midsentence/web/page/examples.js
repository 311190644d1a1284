// The models' titles, and what to play with each.

const SNAKE = { text: "The snake was given to the dog by Peter" };
const BONE = { text: "John gave a bone to the dog" };

const ENGLISH_EXAMPLES = [
  { prompt: "How can I help?", text: "book a table for two no sorry for four people tomorrow at half past seven" },
  { prompt: "What is your phone number?", text: "it's four one five um five five five oh one nine eight" },
  { text: "send fifty dollars to the plumber i mean sixty dollars" },
  { text: "the dog who ate the snake was uh given a bone" },
  SNAKE,
];

const MODELS = {
  english: { title: "English", examples: ENGLISH_EXAMPLES, hearsPrompt: true },
  jain1989: { title: "Jain 1989", examples: [SNAKE, BONE] },
  jain1990: { title: "Jain & Waibel 1990", examples: [{ text: "The dog who ate the snake was given a bone" }, BONE] },
};

export const describe = (name) => MODELS[name] ?? { ...MODELS.english, title: "Your model" };
