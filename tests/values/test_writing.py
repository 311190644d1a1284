"""Spoken values in figures and symbols."""

from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from marking import NOW, marked_values

from midsentence import values
from recipes.english.augmentation.spoken_values import KINDS, say


def written(marked, prompt=None, region=None):
    return "; ".join(str(value.written()) for value in marked_values(marked, prompt, region=region))


@pytest.mark.parametrize(
    ("marked", "expected"),
    [
        ("[money two hundred and fifty dollars]", "$250"),
        ("[money minus four pounds sixty]", "-£4.60"),
        ("[money two and a half million euros]", "€2.5 million"),
        ("[money twenty dollars an hour]", "$20 an hour"),
        ("[money ninety quid overdrawn]", "£90 overdrawn"),
        ("[money forty Australian dollars]", "A$40"),
        ("[money sixty Swiss francs]", "60 Swiss francs"),
        ("[money fifty cents]", "50 cents"),
        ("[money two] to [money three million dollars]", "$2; $3 million"),
        ("[percent fifteen percent]", "15%"),
        ("[number twelve thousand and six]", "12,006"),
        ("[number four point oh]", "4.0"),
        ("[ordinal twenty third]", "23rd"),
        ("[quantity five milligrams]", "5 mg"),
        ("[quantity forty years old]", "40 years old"),
        ("[quantity ten degrees below zero]", "10 degrees below zero"),
        ("[duration forty five minutes]", "45 minutes"),
        ("[time seven thirty p m]", "7:30 p.m."),
        ("[time:pm seven thirty]", "7:30"),
        ("[time quarter to eight in the morning]", "7:45 in the morning"),
        ("[time three p m Eastern]", "3 p.m. Eastern"),
        ("[time fourteen hundred]", "14:00"),
        ("[date march third]", "March 3"),
        ("[date Friday the twenty sixth of June]", "Friday, 26 June"),
        ("[date:birth may fifth seventy nine]", "May 5, '79"),
        ("[date the twenty fourth]", "the 24th"),
        ("[date:past nineteen ninety four]", "1994"),
        ("[code four one five five five five oh one seven seven]", "415-555-0177"),
        ("[code oh seven seven double oh nine double oh one two three]", "07700 900123"),
        ("[code I N V dash two two oh seven]", "INV-2207"),
        ("[code b a k e r]", "B-A-K-E-R"),
        ("[email jo at example dot com]", "jo@example.com"),
    ],
)
def test_values_are_written_as_people_write_them(marked, expected):
    assert written(marked) == expected


@pytest.mark.parametrize(
    "marked",
    [
        "[number three]",
        "[number a dozen]",
        "[ordinal second]",
        "[duration two hours]",
        "[quantity half a mile]",
        "[quantity six foot two]",
        "[money twelve fifty]",
        "[money a few dollars]",
        "a few [money hundred dollars]",
        "[money $1,200]",
        "[time three]",
        "[time ten to twelve p.m.]",
        "[date next Friday]",
        "[date two days before June fifth]",
        "[date three four nineteen seventy nine]",
        "[code Baker, B A K E R]",
        "[email deb at vets, plural, dot com]",
        "[person Maria]",
    ],
)
def test_some_values_stay_in_words(marked):
    assert written(marked) == "None"


def test_the_region_and_the_prompt_choose_the_form():
    assert written("[date march third], [money ten dollars]", region="AU") == "3 March; $10"
    assert written("[date the third of march], [money ten US dollars]", region="CA") == "March 3; US$10"
    assert written("[code l s six two q t]", "What is your postcode?") == "LS6 2QT"
    assert written("[money fifty]", "How many dollars?") == "50"


@given(st.sampled_from(KINDS), st.integers(0, 10**6), st.sampled_from((None, "US", "GB", "AU")), st.dates())
def test_a_written_value_reads_back_as_the_spoken_one(kind, seed, region, today):
    random = Random(seed)
    for spoken in (say(kind, random) for _ in range(20)):
        text = values.write(kind, spoken, region=region) or spoken
        for now in (NOW, today):
            assert values.readings(kind, text, now=now, region=region) == values.readings(
                kind, spoken, now=now, region=region
            )
        assert values.write(kind, text, region=region) is None, (spoken, text)
