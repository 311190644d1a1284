"""The readers of transcribed meetings and podcasts."""

import lzma

from midsentence.text.annotation import FILLER, FLUENT, REPARANDUM, spelled
from midsentence.text.tokens import Splitter
from recipes.english.corpora.icsi import read_icsi
from recipes.english.corpora.podcasts import read_podcasts


def saved(path, lines):
    path.parent.mkdir(parents=True)
    path.write_bytes(lzma.compress("".join(line + "\n" for line in lines).encode()))
    return path.parents[1]


def test_a_speaker_goes_on_after_a_short_remark_by_another(tmp_path):
    lines = ["a\twe could paint", "b\tright .", "a\tthe shed .", "b\tand then", *["a\tyes ."] * 3, "b\tlunch ?"]
    sentences = read_icsi(saved(tmp_path / "icsi/transcripts.tsv.xz", lines), Splitter())
    found = [(spelled(sentence.words), sentence.complete) for sentence in sentences]
    assert (found[0], *found[-2:]) == (("we could paint the shed", True), ("and then", None), ("lunch", True))


def test_a_meeting_gives_its_interruptions_and_leaves_the_rest_to_the_teacher(tmp_path):
    data = saved(tmp_path / "icsi/transcripts.tsv.xz", ["a\tthe re- - uh the - the blue one ."])
    (sentence,) = read_icsi(data, Splitter())
    assert [(word.text, word.disfluency, word.interrupted) for word in sentence.words[:3]] == [
        ("the", None, True),
        ("uh", FILLER, False),
        ("the", None, True),
    ]
    (sentence,) = read_icsi(saved(tmp_path / "other/icsi/transcripts.tsv.xz", ["a\tre- - blue ."]), Splitter())
    assert sentence.words[0].disfluency == REPARANDUM


def test_edited_talk_is_fluent_but_where_a_stumble_may_have_been_left(tmp_path):
    data = saved(tmp_path / "podcasts/paragraphs.txt.xz", ["We we shipped it... Then we rested."])
    first, second = read_podcasts(data, Splitter(), verbatim=False, words=100)
    assert [word.disfluency for word in first.words] == [None, FLUENT, FLUENT, FLUENT]
    assert (first.words[-1].punctuation, spelled(second.words)) == (".", "Then we rested")
    verbatim = read_podcasts(data, Splitter(), verbatim=True, words=100)
    assert {word.disfluency for sentence in verbatim for word in sentence.words} == {None}
