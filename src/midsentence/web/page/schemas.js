// The schemas that the menu offers, and what to play with each.

const object = (properties, required) => ({ type: "object", properties, required });
const account = (description) => ({ enum: ["checking", "savings"], description });

const BOOKING = {
  description: "Book a table for dinner",
  ...object(
    {
      people: { type: "integer", minimum: 1, maximum: 20, description: "How many are coming" },
      day: { type: "string", format: "date", description: "The day of the booking" },
      time: { type: "string", format: "time", description: "The time of the dinner" },
      name: { type: "string", description: "The name that the booking is under" },
      seating: { enum: ["inside", "terrace"], description: "Where they would like to sit" },
    },
    ["people", "day", "time", "name"],
  ),
};

const BANK = [
  {
    name: "transfer",
    description: "Move money between the customer's accounts",
    parameters: object(
      {
        amount: { type: "number", description: "The amount in dollars" },
        source: account("The account that the money comes from"),
        target: account("The account that the money goes to"),
      },
      ["amount", "source", "target"],
    ),
  },
  { name: "freeze_card", description: "Block the customer's card" },
];

export const SCHEMAS = {
  booking: {
    json: BOOKING,
    examples: [
      { prompt: "How can I help?", text: "a table for five no sorry six people on friday at seven p m" },
      { prompt: "Would Friday suit you?", text: "not friday but saturday is fine and it's for maria lopez" },
    ],
  },
  bank: {
    json: BANK,
    examples: [
      { text: "move fifty no sixty dollars from savings to checking" },
      { text: "i lost my card so please freeze it" },
      { text: "don't freeze my card" },
    ],
  },
};
