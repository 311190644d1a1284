"""A voice-command handler that starts work before the speaker ends, and undoes it when they correct themselves.

python examples/voice_commands.py "switch on the kitchen light no sorry the porch light and open the garage"
"""

import sys

import midsentence

VERBS = {"switch on", "switch off", "turn on", "turn off", "open", "close", "play"}
SURE = 0.8


def requests(utterances):
    """What has been asked for so far: (the verb's offset, the verb, the thing)."""
    return {
        (clause.word.offset, clause.verb, clause.patient.text)
        for utterance in utterances
        for clause in utterance.clauses
        if clause.verb in VERBS and not clause.negated
        if clause.patient and clause.patient.p > SURE and clause.patient.word.pos != "DET"
    }


def handle(update, started):
    """Brings the work under way into line with what is now understood, and gives what is still under way."""
    done = requests(update.finished)
    wanted = requests(update.open) | done
    for step, work in (("undo", started - wanted), ("start", wanted - started), ("confirm", done)):
        for _, verb, thing in sorted(work):
            print(f"    {step}: {verb} {thing}")
    return wanted - done


def main(speech):
    stream, started = midsentence.load().stream(), set()
    for word in speech.split():
        print(word)
        started = handle(stream.feed(word), started)
    handle(stream.finish(), started)


if __name__ == "__main__":
    main(" ".join(sys.argv[1:]) or "turn on the heater no sorry the fan")
