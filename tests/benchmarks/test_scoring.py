"""The benchmarks' own arithmetic, on cases small enough to work out."""

import re
from pathlib import Path

import pytest

from benchmarks.__main__ import BENCHMARKS
from benchmarks.parsing import las, repair_f1, role_f1, stream_figures
from benchmarks.pauses import Silence, auc, trade_off
from benchmarks.slog import structure_of
from benchmarks.systems import System
from benchmarks.tables import Table, with_table
from benchmarks.texts import noisy, texts_of, whole_and_cut
from midsentence.transcripts.labelled import read_treebank

OURS = System(title="midsentence", module="ours")


def analysed(texts):
    return list(zip(texts, OURS.call("analyse", [text.spelling for text in texts], False), strict=True))


def test_a_wrong_role_or_head_costs_its_share(kitchen):
    ((text, right),) = analysed(texts_of(read_treebank(kitchen)[:1]))
    assert (text.spelling, role_f1([(text, right)]), las([(text, right)])) == ("the cook gave us soup", 100, 100)
    wrong = right._replace(roles=set(sorted(right.roles)[:2]), heads=right.heads | {0: (9, "det")})
    assert (role_f1([(text, wrong)]), las([(text, wrong)])) == (80, 80)


def test_retracted_words_are_scored_and_fillers_are_not(orders):
    ((text, analysis),) = analysed(texts_of(read_treebank(orders)[:1]))
    _, two, no, three, _ = text.offsets
    figures = [repair_f1([(text, analysis._replace(retracted=found))]) for found in ({two, no}, {two, three}, set())]
    assert figures == [100, pytest.approx(200 / 3), 0]


def test_a_stream_is_scored_against_the_roles_heard_so_far(kitchen):
    texts = texts_of(read_treebank(kitchen))
    prefix_f1, overhead, settled = stream_figures(OURS, texts)
    assert prefix_f1 > 80 and overhead < 50 and settled > 50
    wrong = texts_of(
        [sentence._replace(words=tuple(map(with_other_labels, sentence.words))) for sentence in read_treebank(kitchen)]
    )
    assert stream_figures(OURS, wrong) == (0, overhead, settled)


def with_other_labels(word):
    return word._replace(roles=word.roles and tuple((key, "ARG5") for key, _ in word.roles))


def test_noise_keeps_the_roles_and_a_cut_leaves_a_phrase_open(kitchen):
    sentences = read_treebank(kitchen) * 20
    texts = noisy(sentences)
    assert [len(text.roles()) for text in texts] == [len(text.roles()) for text in texts_of(sentences)]
    assert {word.disfluency for text in texts for word in text.words} == {None, "filler", "reparandum"}
    cut = {text for text, is_complete in whole_and_cut(sentences) if not is_complete}
    assert "wash the" in cut
    assert not cut & {"wash", "we do", "wash the pan"}


def test_a_logical_form_gives_roles_by_offset():
    form = "say . agent ( x _ 1 , ? ) AND say . ccomp ( x _ 1 , x _ 4 ) AND die . theme ( x _ 4 , Emma )"
    structure = structure_of("Who said that Emma died ?", form)
    assert structure.roles == {(4, 0, "ARG0"), (19, 14, "ARG1")}
    assert structure.scored({(4, 19, "ARG1"), (19, 0, "ARGM-TMP"), (4, 14, "ARG1")}) == {(4, 14, "ARG1")}
    assert structure_of("Emma said that Emma died .", form) is None


def test_waiting_is_weighed_against_a_timer_with_the_same_mean_wait():
    ends = [Silence(seconds=1.0, ends_turn=True, end_of_turn=p) for p in (0.9, 0.9, 0.9, 0.9, 0.2)]
    holds = [
        Silence(seconds=0.5, ends_turn=False, end_of_turn=0.9),
        Silence(seconds=2.0, ends_turn=False, end_of_turn=0.1),
        Silence(seconds=4.0, ends_turn=False, end_of_turn=0.1),
        Silence(seconds=4.0, ends_turn=False, end_of_turn=0.1, asks_for_time=True),
    ]
    assert trade_off(ends + holds, 0.5) == pytest.approx((0.9, 50, 75))
    assert auc(ends + holds) == pytest.approx(85)


def test_a_table_replaces_only_its_own():
    page = "Before\n\n<!-- one -->\n\n| old |\n|---|\n\nBetween\n\n<!-- two -->\n\n| other |\n"
    table = Table(["A", "B", "C"], [(1200, 0.25, None)])
    assert with_table(page, "one", table) == page.replace(
        "| old |\n|---|", "| A | B | C |\n|---|---|---|\n| 1,200 | 0.2 |  |"
    )


def test_the_page_of_figures_has_each_benchmarks_table():
    page = (Path(__file__).parents[2] / "docs/figures.md").read_text("utf-8")
    assert sorted(re.findall(r"<!-- (\w+) -->", page)) == sorted(benchmark.__name__ for benchmark in BENCHMARKS)
