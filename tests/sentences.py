"""Texts to test with, and what must hold of every parse."""

from hypothesis import strategies as st

SENTENCES = [
    "the dog who ate the snake was given a bone",
    "we lost the receipt could you send us a copy",
    "I don't want to cancel the order.",
    "book a flight to boston uh i mean to denver",
    'She said, "it isn’t ready yet," and left.',
    "what time does the last train leave",
    "yeah okay so the the battery is you know too small",
    "Dr. Lee paid $40.50 for them, didn't she?",
]
_ODD = [
    ".",
    "...",
    "?!",
    "—",
    "(",
    ")",
    '"',
    "🙂",
    "naïve",
    "scr-",
    "wait...what",
    "a,b",
    "'s",
    "東京",
    "\u200b",
    "x" * 50,
]
WORDS = st.sampled_from(sorted({word for sentence in SENTENCES for word in sentence.split()}) + _ODD)
WORD_LISTS = st.one_of(
    st.lists(WORDS, max_size=25),
    st.lists(st.sampled_from(SENTENCES), min_size=1, max_size=6).map(lambda found: " ".join(found).split()),
)
TEXTS = st.one_of(WORD_LISTS.map(" ".join), st.text(max_size=60))


def assert_nothing_lost(text, utterances):
    words = [word for utterance in utterances for word in utterance.words]
    assert "".join(word.text for word in words) == "".join(text.split())
    assert all(text.startswith(word.text, word.offset) for word in words)


def assert_well_formed(utterance, finished=True):
    words = utterance.words
    roots = [word for word in words if word.dep == "root"]
    assert len(roots) == 1 if finished else len(roots) <= 1
    assert all(word.head is None for word in roots)
    for word in words:
        for _ in words:
            if word.head is not None:
                word = words[word.head]
        assert word.head is None, "a cycle"
        assert word.dep == "root" or not finished

    meant = [at for at, word in enumerate(words) if not word.disfluency and word.pos != "PUNCT"]
    in_phrases = [at for phrase in utterance.phrases for at in phrase.words]
    assert (sorted(in_phrases) if utterance.corrections else in_phrases) == meant  # a replacement may have moved
    assert all(phrase.head in phrase.words for phrase in utterance.phrases)
    actions = [clause.action for clause in utterance.clauses]
    semi_modals = {word.head for word in words if word.dep == "xcomp"}  # "gonna leave" is one clause
    assert {at for at in meant if words[at].pos == "VERB" or words[at].dep == "cop"} <= {*actions, *semi_modals}
    for number, clause in enumerate(utterance.clauses):
        assert clause.action in meant or (clause.action is None and not finished)
        assert clause.link is None or clause.link.clause != number
        for role in clause.roles:
            assert role.head in meant
            assert role.word == words[role.head]
            assert role.span[0] <= role.head < role.span[1] <= len(words)
            assert role.word.text in role.text or role.role == "modal"
            assert 0 < role.p <= 1
