"""How sure the network must be before the decoder believes it. The recipe chooses these on held-out data."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Thresholds:
    """Probabilities. The defaults are those of model format 1, which stored none, and of a model not yet tuned."""

    role: float = 0.4
    early_role: float = 0.3  # a guess made before the verb is known to be only a guess
    # In an open utterance, for a role seen at this word, a word ago, and before. Taking one back costs a listener more
    # than waiting a word for it, so a new role needs more than one that has stood.
    open_role: tuple[float, ...] = (0.8, 0.6, 0.4)
    looks_complete: float = 0.5  # above this, an open utterance is read as `finish` would read it
    command_looks_complete: float = 0.5  # the same for a command, whose last role programs wait for
    backed_time: float = 0.25  # for a time role on a word of a date or a time
    # By how many words have followed the new utterance's first. With few, a wrong boundary would tear the last words
    # from a sentence.
    boundary: tuple[float, ...] = (0.598688, 0.5, 0.354344, 0.289050)
    certain_boundary: float = 0.982014  # such a boundary does not wait for the rest of the look-ahead
    disfluent: float = 0.55  # for a word to go, in a model with no context network
    suspect: float = 0.1  # for the context network to be asked
    certain_stumble: float = 0.98  # for a hesitation or an exact repeat to go without asking it
    hesitation: float = 0.7
    punctuation: float = 0.45  # that some mark follows a word, for formatting to write one
    marker: float = 0.6  # for formatting to remove a discourse marker
    harmless_repair: float = 0.5  # whose old words are said again, or carry little
    costly_repair: float = 0.9  # which would lose a value, a name or a negation, were the words meant after all
    doubt: float = 0.2  # that some repair is made at a word, for one that is not applied to be reported
    agreed_cancellation: float = 0.7  # where the utterance's act is a cancellation too
    value: float = 0.3
    certain_value: float = 0.97  # for the parsing network to decide a value without asking the slot network
    slot_spans: float = 0.65  # the slot network's weight in a value's span, against the parsing network's
    whole_value: float = 0.75  # that a value's edges are right, for it not to be ambiguous
    value_label: float = 0.85  # the same for its not being rejected, and for its direction or its half of the day
    request: float = 0.5
    yes: float = 0.9  # for a turn to be an unqualified yes
    no: float = 0.5
    field: float = 0.85  # for a field of a form or a call to be settled
    empty_field: float = 0.85  # for one to be taken as having no value, and not as in doubt
    field_hint: float = 0.8  # for its date's direction, or its time's half of the day, to be settled
    rejected_field: float = 0.9  # that the words of its value are rejected, for that value to be in doubt
    call: float = 0.75  # for a call to be sure
    possible_call: float = 0.3  # for one to be reported at all
