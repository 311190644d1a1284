import re

import conllu
import pytest
from hypothesis import given
from sentences import WORD_LISTS

from midsentence import InputError
from midsentence.formats.conll import to_conllu
from midsentence.treebank import read_treebank


@pytest.mark.parametrize(
    "change",
    [
        lambda text: "\ufeff" + text,
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", "\r"),
        lambda text: text.rstrip(),
        lambda text: "\n\n# My treebank\n\n" + text.replace("\n\n", "\n \n\n"),
        lambda text: text.replace("\n", " \n"),
    ],
)
def test_a_file_as_people_save_it_reads_the_same(tmp_path, kitchen, change):
    (tmp_path / "saved.conllu").write_bytes(change(kitchen.read_text()).encode())
    assert read_treebank(tmp_path / "saved.conllu") == read_treebank(kitchen)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda text: text.replace("\t", " "), "line 2: expected 10 columns"),
        (lambda text: text.replace("\n\n", "\n"), "blank line"),
        (lambda text: text.replace("2\tdet", "9\tdet"), "head 9"),
        (lambda text: text.replace("0\troot", "2\troot"), "cycle"),
        (lambda text: text.replace("3:ARG0", "ARG0"), "2:ARG0"),
        (lambda text: "", "no CoNLL-U sentences"),
    ],
)
def test_a_bad_file_is_refused_with_its_name_and_the_cause(tmp_path, kitchen, change, cause):
    (tmp_path / "bad.conllu").write_text(change(kitchen.read_text()))
    with pytest.raises(InputError, match=r"bad\.conllu.*" + re.escape(cause)):
        read_treebank(tmp_path / "bad.conllu")


def test_roles_are_read_from_universal_propbank_columns(tmp_path):
    rows = ["1 We we PRON _ _ 2 nsubj _ _ _ A0", "2 left leave VERB _ _ 0 root _ _ leave.11 V"]
    (tmp_path / "up.conllu").write_text("\n".join(rows).replace(" ", "\t"))
    verb = read_treebank(tmp_path / "up.conllu")[0].words[1]
    assert (verb.frame, verb.roles) == ("leave.11", ((0, "ARG0"),))


@given(WORD_LISTS)
def test_what_is_written_reads_back(english, tmp_path_factory, words):
    path = tmp_path_factory.mktemp("written") / "parse.conllu"
    for utterance in english.parse(" ".join(["go", *words])):
        path.write_text(to_conllu(utterance, "1"), encoding="utf-8")
        rows = conllu.parse(path.read_text(encoding="utf-8"))[0].filter(id=lambda number: isinstance(number, int))
        assert [row["form"] for row in rows] == [word.text for word in utterance.words]
        assert [row["head"] for row in rows] == [0 if word.head is None else word.head + 1 for word in utterance.words]
        read = {(word.key, *role) for word in read_treebank(path)[0].words for role in word.roles or ()}
        assert read == {(c.action, role.head, role.label) for c in utterance.clauses for role in c.roles}
