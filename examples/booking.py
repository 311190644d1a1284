"""A booking agent that fills its form from a recogniser's partial hypotheses, and follows a correction.

python examples/booking.py
"""

import datetime

import midsentence

SLOTS = {  # each is filled by one kind of value
    "party": ("number", "How many people is it for?"),
    "date": ("date", "Which day would you like?"),
    "time": ("time", "What time would you like?"),
    "name": ("person", "What name is it under?"),
    "phone": ("code", "What is your phone number?"),
}
CALLER = [  # each turn's hypotheses, as a recogniser would give them
    ["i'd like a table for two", "i'd like a table for two on friday", "i'd like a table for two on friday night"],
    ["at seven", "at seven p m", "at seven p m no sorry", "at seven p m no sorry at eight thirty p m"],
    ["it's maria", "it's maria lopes", "it's maria lopez"],
    ["four one five", "four one five five five five", "four one five five five five oh one nine eight"],
]


def slots_in(utterances, today):
    """What the utterances fill in. A value that a later utterance takes back is left out."""
    found = {}
    for index, utterance in enumerate(utterances):
        taken_back = [correction.old for later in utterances[index + 1 :] for correction in later.corrections]
        for value in utterance.values:
            offset = utterance.words[value.span[0]].offset
            meaning = value.resolve(now=today)
            if meaning is not None and not any(old.start <= offset < old.end for old in taken_back):
                found |= {slot: meaning for slot, (kind, _) in SLOTS.items() if kind == value.kind}
    return found


def describe(form):
    return ", ".join(f"{slot} {form[slot]}" for slot in SLOTS if slot in form)


def main(caller, today):
    parser, form, prompt = midsentence.load(), {}, "How can I help?"
    for hypotheses in caller:
        print(f"agent: {prompt}")
        stream = parser.stream(prompt=prompt)
        for hypothesis in hypotheses:
            heard = slots_in(stream.revise(hypothesis).open, today)  # a real agent could look for a table already
            print(f"  {hypothesis} -> {describe(heard)}")
        form |= slots_in(stream.finish().finished, today)
        questions = [question for slot, (_, question) in SLOTS.items() if slot not in form]
        prompt = questions[0] if questions else f"I have {describe(form)}. Is that right?"
    print(f"agent: {prompt}")
    return form


if __name__ == "__main__":
    main(CALLER, datetime.date.today())
