"""A voice-command handler that starts work before the speaker ends, and undoes it when they correct themselves.

It acts only on a request that still stands: not on a question, on what is not wanted, or on what is taken back.

python examples/voice_commands.py "switch on the kitchen light no sorry the porch light and open the garage"
"""

import sys

import midsentence

VERBS = {"switch on", "switch off", "turn on", "turn off", "open", "close", "play"}
SURE = 0.6


class Handler:
    """Follows one turn."""

    def __init__(self):
        self.finished = []
        self.patients = {}  # by the verb's offset, as the changes have left them
        self.started = set()

    def follow(self, update):
        """Brings the work under way into line with what is now understood."""
        self.finished += update.finished
        for kind, verb, role in update.changes:
            if verb and role.role == "patient":
                self.patients[verb.offset] = role if kind == "added" else None
        wanted = set(self.requests([*self.finished, *update.open]))
        report("undo", self.started - wanted)
        report("start", wanted - self.started)
        self.started = wanted

    def requests(self, utterances):
        """What stands: (the verb's offset, the verb, the thing)."""
        for index, utterance in enumerate(utterances):
            # An utterance keeps its clauses when a later one corrects or cancels it. Only the changes tell of that.
            later = [correction for other in utterances[index + 1 :] for correction in other.corrections]
            is_corrected = any(correction.old.start <= utterance.words[-1].offset for correction in later)
            for clause in utterance.clauses:
                if clause.verb in VERBS and clause.status == "request" and not clause.negated:
                    thing = self.patients.get(clause.word.offset) if is_corrected else clause.patient
                    if thing and thing.p > SURE and thing.word.pos != "DET":
                        yield clause.word.offset, clause.verb, thing.text


def report(step, work):
    for _, verb, thing in sorted(work):
        print(f"    {step}: {verb} {thing}")


def main(speech):
    stream, handler = midsentence.load().stream(), Handler()
    for word in speech.split():
        print(word)
        handler.follow(stream.feed(word))
    handler.follow(stream.finish())
    report("confirm", handler.started)  # only now: until the turn ends, any request may be taken back


if __name__ == "__main__":
    main(" ".join(sys.argv[1:]) or "turn on the heater no sorry the fan")
