from itertools import cycle

from hypothesis import given
from hypothesis import strategies as st
from sentences import WORD_LISTS

SAID = [
    *("Send fifty dollars to Mark.", "No, sixty.", "book a table for seven thirty", "actually make that eight"),
    *("Never mind.", "Order two large pizzas for Friday.", "Sorry, I mean Saturday.", "it cost ten no twelve euros"),
    *("Thanks.", "I paid on the third of May", "No wait, three."),
]
SPEECH = st.lists(st.sampled_from(SAID), min_size=1, max_size=6).map(lambda said: " ".join(said).split())
MISHEARD = st.lists(st.sampled_from(["", "", "she sent it", "ninety", "Monday", "no sorry five"]), min_size=1)


def key(action, role):
    return action and (action.offset, action.text), role.word.offset, role.role, role.label


def content(role):
    return role.text, [(value.kind, value.text, value.unit, value.context, value.past) for value in role.values]


class Reader:
    """Keeps roles by the changes alone, and checks them against the utterances."""

    def __init__(self, english):
        self.english, self.held, self.finished = english, {}, []

    def follow(self, update):
        for kind, action, role in update.changes:
            if kind == "withdrawn":
                assert self.held.pop(key(action, role)) == content(role)
            else:
                assert key(action, role) not in self.held
                self.held[key(action, role)] = content(role)
        self.finished += update.finished
        said = [*self.finished, *update.open]
        # An utterance keeps the roles that a later one corrects, but the changes do not.
        amended = self.english.model.listener(True).amend(said)
        clauses = [clause for number, utterance in enumerate(said) for clause in amended.get(number, utterance.clauses)]
        assert self.held == {key(clause.word, role): content(role) for clause in clauses for role in clause.roles}


@given(st.one_of(SPEECH, SPEECH, WORD_LISTS), MISHEARD, st.integers(1, 6))
def test_replaying_the_changes_gives_the_current_roles_with_their_text_and_values(english, words, misheard, size):
    stream, reader = english.stream(), Reader(english)
    for at, mistake in zip(range(0, len(words), size), cycle(misheard)):
        heard = words[at : at + size]
        reader.follow(stream.revise([mistake, *heard[1:]]))
        reader.follow(stream.revise(heard))
        reader.follow(stream.commit())
    reader.follow(stream.finish())


def test_a_revised_amount_is_withdrawn_and_added(english):
    stream = english.stream()
    stream.revise("send fifty dollars")
    update = stream.revise("send sixty dollars")
    assert list(map(str, update.changes)) == ["- send patient: fifty dollars", "+ send patient: sixty dollars"]
    assert update.to_dict()["changes"][1]["values"][0]["text"] == "sixty dollars"


def test_a_role_that_only_grows_surer_is_no_change(english):
    stream = english.stream()
    stream.revise("she sent fifty dollars to")
    assert "patient" not in [change.role.role for change in stream.revise("she sent fifty dollars to mark").changes]
