"""Amounts in context: signs, scales, units and ranges."""

import pytest
from marking import shown


@pytest.mark.parametrize(
    ("marked", "expected"),
    [
        ("[money -£75]", "-75 GBP"),
        ("[money $-8.25]", "-8.25 USD"),
        ("[money ninety quid overdrawn]", "-90 GBP"),
        ("[money two grand and a half]", "2500"),
        ("[money A$70] or [money a $70]", "70 AUD; 70 USD"),
        ("[money €1.250,50]", "1250.50 EUR"),
        ("[money €1.250]", "1250 or 1.25 EUR?"),
        ("[quantity 40 Nm], [quantity 2 Gb]", "40 Nm; 2 GB?"),
        ("[money twelve fifty]", "12.50 or 1250?"),
        ("[money a million two]", "1000002?"),
        ("[money a few hundred]", "None"),
        ("[money under $50]", "None"),
        ("a few [money hundred dollars]", "100 USD?"),
        ("it says -[money $50]", "50 USD?"),
        ("about [number 48]k", "48?"),
        ("[percent minus half a percent]", "-0.5 %"),
        ("[number two nine oh six point four]", "2906.4"),
        ("[quantity eight degrees below zero]", "-8 °"),
        ("[quantity ten degrees Fahrenheit below freezing]", "22 °F"),
        ("[quantity 0,375 mg]", "0.375 mg"),
        ("[quantity 1,375 mg]", "1375 mg"),
        ("[quantity 1,5 l]", "1.5 l"),
        ("[quantity twelve pounds]", "12 lb"),
        ("[quantity 8 mW], [quantity 8 MW], [quantity 8 mw]", "8 mW; 8 MW; 8 MW?"),
        ("[quantity three forty milligram]", "340 mg?"),
        ("[number three] [quantity forty milligram] tablets", "3; 40 mg"),
        ("[quantity five milligrams less]", "None"),
        ("[duration a couple of weeks]", "14 days, 0:00:00"),
    ],
)
def test_an_amount_is_read_whole(marked, expected):
    assert shown(marked) == expected


@pytest.mark.parametrize(
    ("marked", "expected"),
    [
        ("[money four] to [money six million euros]", "4000000 EUR; 6000000 EUR"),
        ("[money $2] to [money $3m]", "2000000 USD; 3000000 USD"),
        ("[number four] to [number five hundred thousand]", "400000; 500000"),
        ("[number fifty] to [number two hundred thousand]", "50000; 200000"),
        ("[number five hundred] to [number two thousand]", "500; 2000"),
        ("[number fifty] to [number two hundred]", "50; 200"),
        ("[number one] to [number fifty million]", "1 or 1000000?; 50000000"),
        ("[money $15] to [money $20,000]", "15000 or 15 USD?; 20000 USD"),
        ("[money fifty] to [money ninety pence]", "0.50 GBP; 0.90 GBP"),
        ("[money three fifty] to [money four hundred quid]", "350 GBP; 400 GBP"),
        ("[money fifty thousand], not [money:no thirty]", "50000; 30000"),
        ("[money nine hundred] instead of [money:no ninety]", "900; 90"),
        ("between [quantity 5] and [quantity 8 mW]", "5 mW; 8 mW"),
        ("[quantity five] to [quantity ten degrees below zero]", "-5 °; -10 °"),
        ("[duration two] or [duration three nights]", "2 days, 0:00:00; 3 days, 0:00:00"),
        ("[duration forty five] to [duration an hour]", "1 day, 21:00:00?; 1:00:00"),
        ("[number two] rooms for [money three hundred pounds]", "2; 300 GBP"),
    ],
)
def test_linked_amounts_share_a_scale_and_a_unit(marked, expected):
    assert shown(marked) == expected


@pytest.mark.parametrize(
    ("prompt", "marked", "expected"),
    [
        ("That will be £32.", "i was told [money twenty eight]", "28 GBP"),
        ("In dollars or euros?", "[money fifty]", "50"),
        ("So the salary is 38,000?", "no, [money forty two]", "42000 or 42?"),
        ("How many kilos?", "[quantity nine]", "9 kg"),
        ("How tall are you?", "[quantity five eleven]", "71 in"),
        ("How many hours a week?", "[duration twenty]", "20:00:00"),
    ],
)
def test_the_prompt_completes_an_amount(prompt, marked, expected):
    assert shown(marked, prompt) == expected


def test_the_region_says_whose_dollars():
    assert shown("[money ten dollars], [money 5 cents], [money US$3]", region="AU") == "10 AUD; 0.05 AUD; 3 USD"
