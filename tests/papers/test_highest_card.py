import re
import runpy
from pathlib import Path


def test_the_example_learns_to_keep_the_highest_card(capsys):
    runpy.run_path(str(Path(__file__).parents[2] / "examples/highest_card.py"))
    untrained, trained = map(int, re.findall(r"(\d+)% of deals", capsys.readouterr().out))
    assert untrained < 50
    assert trained >= 95
