"""A booking agent that asks until its form is full, and follows corrections. Type what the caller says."""

import datetime

import midsentence


def book_table(people: int, day: datetime.date, time: datetime.time, name: str):
    """Book a table for dinner."""
    print(f"Booked for {people} on {day} at {time:%H:%M}, under {name}.")


QUESTIONS = {"people": "For how many people?", "day": "Which day?", "time": "What time?", "name": "What is your name?"}

parser = midsentence.load()
form, prompt = parser.form(book_table), "How can I help?"
while True:
    said = input(f"{prompt}\n> ")
    changed = form.hear(said, prompt)
    if unsettled := [*form.doubts, *form.missing]:
        prompt = QUESTIONS[unsettled[0]]
    elif not changed and prompt.endswith("Is that right?") and parser.turn(said, prompt).confirmed:
        break
    else:
        prompt = "That is {people} people on {day:%A %d %B} at {time:%H:%M}, for {name}. ".format(**form.values)
        prompt += "Is that right?"
book_table(**form.result())
