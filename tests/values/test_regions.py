"""A parser's region reaches its values, and stays with them."""

import datetime
import json
import pickle
import subprocess
import sys

import pytest

import midsentence

SAID = "it was signed on 3/4/1979"


def test_the_region_gives_the_order_of_a_date_also_after_pickling_and_json():
    parser = pickle.loads(pickle.dumps(midsentence.load(region="en-gb")))
    (value,) = parser.parse(SAID)[0].values
    stored = midsentence.Value(**json.loads(json.dumps(value.to_dict())))
    assert (stored.region, stored.resolve()) == ("GB", datetime.date(1979, 4, 3))
    assert stored.resolve(day_first=False) == datetime.date(1979, 3, 4)


@pytest.mark.parametrize("region", ["EN", "Britain", "", 44])
def test_an_unknown_region_is_refused(region):
    with pytest.raises(midsentence.InputError, match="region"):
        midsentence.load(region=region)


def test_the_command_takes_a_region():
    command = [sys.executable, "-m", "midsentence", "parse", "--text", SAID, "--to", "jsonl", "--region", "uk"]
    output = subprocess.check_output(command)
    assert json.loads(output)["values"][0]["region"] == "GB"
