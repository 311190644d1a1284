"""A booking agent that asks until its form is full, and follows corrections. Type what the caller says."""

import datetime

import midsentence


def book_table(people: int, day: datetime.date, time: datetime.time, name: str):
    """Book a table for dinner."""
    print(f"Booked for {people} on {day} at {time:%H:%M}, under {name}.")


QUESTIONS = {"people": "For how many people?", "day": "Which day?", "time": "What time?", "name": "What is your name?"}
READ_BACK = "That is {people} people on {day:%B %d %Y} at {time:%I:%M %p}, for {name}. Is that right?"

parser = midsentence.load()
form, prompt = parser.form(book_table), "How can I help?"
while True:
    said = input(f"{prompt}\n> ")
    if prompt.endswith("Is that right?") and parser.turn(said, prompt).confirmed:  # not "yes, but make it four"
        break
    form.hear(said, prompt)
    unsettled = [*form.doubts, *form.missing]
    prompt = QUESTIONS[unsettled[0]] if unsettled else READ_BACK.format(**form.values)
book_table(**form.result())
