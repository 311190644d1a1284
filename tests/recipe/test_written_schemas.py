from pathlib import Path

import pytest

from recipes.english.corpora.written_schemas import MarkupError, read_confirmations, read_forms, read_tools

EXAMPLES = Path(__file__).parents[2] / "recipes/english/examples"
FORM = "= Stay | Book a room.\n- guests* | integer 1..6 | People\n- view | enum sea view / garden |\n\n"


def written(tmp_path, folder, text):
    (tmp_path / folder).mkdir()
    (tmp_path / folder / "one.txt").write_text(text, "utf-8")
    return tmp_path


def marks(turn):
    return [(" ".join(w.text for w in s.words), *mark[:4]) for s in turn.stretches for mark in s.marks]


def test_the_written_examples_have_no_faulty_markup(english):
    splitter = english.model.lexicon.splitter
    assert all(domain.turns for read in (read_forms, read_tools) for domain in read(EXAMPLES, splitter))
    assert {turn.confirmation for turn in read_confirmations(EXAMPLES, splitter)} == {"yes", "no", "none"}


def test_a_dialogue_remembers_its_earlier_turns(tmp_path, english):
    text = FORM + "For [guests two]? | Yes, [view=sea_view by the water].\nAnd? | [guests+ One] more.\n"
    (domain,) = read_forms(written(tmp_path, "forms", text), english.model.lexicon.splitter)
    first, second = domain.turns
    assert marks(first) == [("two", "guests", "set", 0, None), ("by the water", "view", "set", 0, "sea view")]
    assert (first.earlier, second.earlier["guests"].words) == (None, {"two"})
    assert marks(second) == [("One", "guests", "up", 0, None)]


def test_a_mark_may_serve_several_calls(tmp_path, english):
    text = "# Hotel\n" + FORM + "| {Stay A room} and {Stay another}, [1,2.guests two] in each, and {other a taxi}.\n"
    ((turn,),) = (
        domain.turns for domain in read_tools(written(tmp_path, "tools", text), english.model.lexicon.splitter)
    )
    assert turn.calls == ("Stay", "Stay", "other")
    assert marks(turn) == [("two", "guests", "set", 0, None), ("two", "guests", "set", 1, None)]


def test_every_faulty_line_is_named(tmp_path, english):
    text = FORM + "| [nights two]\n| [view=hills up high]\n| [guests two\nno bar\n"
    with pytest.raises(MarkupError) as raised:
        read_forms(written(tmp_path, "forms", text), english.model.lexicon.splitter)
    assert [line.split(":")[-2] for line in str(raised.value).splitlines()] == ["5", "6", "7", "8"]
