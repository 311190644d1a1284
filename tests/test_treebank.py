import re

import conllu
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sentences import WORD_LISTS

import midsentence
from midsentence import InputError
from midsentence.editing.repairs import repaired_order, repairs_in
from midsentence.formats.conll import to_conllu
from midsentence.parser import load_once
from midsentence.text.annotation import turns_of
from midsentence.transcripts.labelled import read_treebank

ORDERS = (
    *("bring two no three plates", "we have no plates", "book it for next monday", "make that friday"),
    *("mhm", "i will not forget", "hang on", "add soup", "never mind"),
)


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
def test_a_file_as_people_save_it_reads_the_same(tmp_path, kitchen, orders, change):
    for treebank in (kitchen, orders):
        (tmp_path / "saved.conllu").write_bytes(change(treebank.read_text()).encode())
        assert read_treebank(tmp_path / "saved.conllu") == read_treebank(treebank)


def test_labels_are_read_in_any_case(tmp_path, orders):
    loud = re.sub(r"(?:(?<=\w=)|(?<=act = )|(?<=turn = ))[\w:-]+", lambda label: label[0].upper(), orders.read_text())
    (tmp_path / "loud.conllu").write_text(loud)
    assert "1:OLD" in loud
    assert read_treebank(tmp_path / "loud.conllu") == read_treebank(orders)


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


def meant(turn):
    words = [word for sentence in turn for word in sentence.words]
    return " ".join(words[index].text for index in repaired_order(words))


def treebank_of(tmp_path, *sentences):
    """Each sentence is its words, with any repair after a slash."""
    blocks = []
    for sentence in sentences:
        words = (word.partition("/") for word in sentence.split())
        cells = (
            [str(at), form, *"_______", f"Repair={part}" if part else "_"]
            for at, (form, _, part) in enumerate(words, 1)
        )
        blocks.append("\n".join(map("\t".join, cells)))
    (tmp_path / "repairs.conllu").write_text("\n\n".join(blocks))
    return read_treebank(tmp_path / "repairs.conllu")


def test_what_is_unmarked_has_none_of_a_layer_that_the_file_marks(orders):
    sentences = read_treebank(orders)
    bring, have = sentences[0], sentences[1]
    assert [word.value for word in bring.words] == ["O", None, None, "B-number", "O"]
    assert [word.disfluency for word in bring.words] == ["fluent", "reparandum", "filler", "fluent", "fluent"]
    verbs = bring.words[0], have.words[1], sentences[5].words[3]
    assert [(verb.status, verb.tense, verb.negated) for verb in verbs] == [
        ("request", "none", False),
        ("statement", "present", False),
        ("commitment", "future", True),
    ]
    assert (bring.prompt, bring.act, bring.end_of_turn) == ("What do you need?", "none", 1.0)
    assert (sentences[2].end_of_turn, sentences[6].act, sentences[6].end_of_turn) == (None, "hold", 0.0)


def test_a_layer_that_the_file_never_marks_is_unknown(kitchen):
    for sentence in read_treebank(kitchen):
        assert (sentence.prompt, sentence.act, sentence.end_of_turn) == (None, None, None)
        assert {(w.value, w.status, w.tense, w.negated, w.disfluency) for w in sentence.words} == {(None,) * 5}


def test_a_repair_joins_its_speakers_sentences_past_anothers(orders):
    turns = turns_of(read_treebank(orders))
    assert [meant(turn) for turn in turns[:4]] == [
        "bring three plates",
        "we have no plates",
        "book it for friday",
        "mhm",
    ]
    assert meant(turns[-1]) == ""
    assert {word.disfluency for sentence in turns[2] for word in sentence.words} == {"fluent"}


@pytest.mark.parametrize(
    ("sentences", "turns"),
    [
        (["we/1:old go now", "a/1:old the/1:new pan"], ["go now", "the pan"]),
        (["add two/1:old", "and stir", "sorry/1:term six/1:new"], ["add six and stir"]),
        (["add/1:old salt/1:old", "stir/1:old", "never/1:cancel mind/1:cancel", "wait"], ["", "wait"]),
        (["one/1:old no/1:term two/1:new,2:old no/2:term six/2:new eggs"], ["six eggs"]),
    ],
)
def test_repairs_within_and_across_sentences(tmp_path, sentences, turns):
    assert [meant(turn) for turn in turns_of(treebank_of(tmp_path, *sentences))] == turns


def test_sentences_that_use_one_number_keep_their_repairs_apart_when_run_together(tmp_path):
    first, second = treebank_of(tmp_path, "we/1:old go now", "a/1:old the/1:new pan")
    assert [repair.old for repair in repairs_in(first.words + second.words)] == [range(1), range(3, 4)]


def test_a_repair_reaches_back_only_two_sentences(tmp_path):
    with pytest.raises(InputError, match="line 8: repair 1 has no old words"):
        treebank_of(tmp_path, "add two/1:old", "stir", "wait", "sorry/1:term six/1:new")


@pytest.mark.parametrize(
    ("right", "wrong", "cause"),
    [
        ("B-number", "number", "B- or I-"),
        ("Status=request", "Status=order", "request, commitment"),
        ("ClauseTense=future", "ClauseTense=Fut", "past, present, future"),
        ("Negated=Yes", "Negated=1", "yes, no"),
        ("1:term", "term", "1:old"),
        ("1:new|Value=B-number", "1:old", "must run old, term, new"),
        ("act = hold", "act = wait", "backchannel, hold"),
        ("end_of_turn = no", "end_of_turn = 50", "from 0 to 1"),
        ("end_of_turn = no", "end_of_turn = nan", "from 0 to 1"),
    ],
)
def test_a_bad_label_is_refused_with_its_line_and_what_is_allowed(tmp_path, orders, right, wrong, cause):
    (tmp_path / "bad.conllu").write_text(orders.read_text().replace(right, wrong))
    with pytest.raises(InputError, match=r"bad\.conllu, sentence at line \d+: .*" + re.escape(cause)):
        read_treebank(tmp_path / "bad.conllu")


def written_and_read(path, utterances, prompt=None):
    path.write_text("".join(to_conllu(one, "1", prompt=prompt, group=utterances) for one in utterances), "utf-8")
    return read_treebank(path)


def test_a_correction_of_an_earlier_utterance_reads_back(orders_model, tmp_path):
    utterances = midsentence.load(orders_model).parse("book it for next monday make that friday", "Which day?")
    (turn,) = turns_of(written_and_read(tmp_path / "parse.conllu", utterances, "Which\nday?"))
    assert (len(turn), meant(turn), turn[0].prompt) == (2, "book it for friday", "Which day?")
    assert [word.value for word in turn[0].words] == ["O", "O", "O", "B-date", "I-date"]
    assert "Repair" not in to_conllu(utterances[1], "alone")


def test_the_command_writes_the_prompt_and_a_correction_across_sentences(run, orders_model, tmp_path):
    (tmp_path / "call.txt").write_text("Cook: Which day?\nGuest: book it for next monday make that friday\n")
    (tmp_path / "call.conllu").write_text(
        run("parse", tmp_path / "call.txt", "--to", "conllu", "--model", orders_model)[1]
    )
    turn = turns_of(read_treebank(tmp_path / "call.conllu"))[-1]
    assert (len(turn), meant(turn), turn[0].prompt) == (2, "book it for friday", "Which day?")


@given(st.lists(st.sampled_from(ORDERS), min_size=1, max_size=4))
def test_every_layer_that_is_written_reads_back(orders_model, tmp_path_factory, parts):
    utterances = load_once(str(orders_model)).parse(" ".join(parts))
    sentences = written_and_read(tmp_path_factory.mktemp("written") / "parse.conllu", utterances)
    for utterance, sentence in zip(utterances, sentences, strict=True):
        assert (sentence.act or "none", sentence.end_of_turn) == (utterance.act or "none", utterance.end_of_turn)
        by_key = {word.key: word for word in sentence.words}
        for clause in utterance.clauses:
            verb = by_key[clause.action]
            assert (verb.status, verb.tense or "none") == (clause.status, clause.tense or "none")
            assert bool(verb.negated) == clause.negated
        firsts = [(word.key, word.value[2:]) for word in sentence.words if (word.value or "").startswith("B-")]
        assert firsts == sorted((value.span[0], value.kind) for value in utterance.values)
    read = [word for sentence in sentences for word in sentence.words]
    olds = [" ".join(read[index].text for index in repair.old) for repair in repairs_in(read)]
    assert sorted(olds) == sorted(c.old.text for utterance in utterances for c in utterance.corrections)
