"""Codes and addresses, with what speakers say about them."""

import pytest
from marking import shown


@pytest.mark.parametrize(
    ("prompt", "words", "expected"),
    [
        (None, "Vaughan, V-A-U-G-H-A-N", "VAUGHAN"),
        (None, "Shawn, that's S E A N", "SEAN"),
        (None, "M for Mike, not N, then 4471", "M4471"),
        (None, "seven one eight, three fives", "718555"),
        (None, "Oh, 212-555-0143", "2125550143"),
        (None, "oh, seven, seven, one", "0771"),
        (None, "oh 7700 900123", "07700900123"),
        (None, "Oh, 5521", "5521 or 05521?"),
        ("What are the last four digits?", "Oh, 5521", "5521"),
        ("What's your postcode?", "and r 9 e 2x a", "NR9E2XA?"),
        ("What's your zip code?", "at nine oh two one oh", "90210"),
        ("What's your zip code?", "nine oh two one", "9021?"),
        ("What's your postcode?", "is 4 5 6", "None"),
        (None, "and r 9 e 2x a", "None"),
    ],
)
def test_codes(prompt, words, expected):
    assert shown(f"[code {words}]", prompt) == expected


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("Rosa Hill, all one word, at example dot com", "rosahill@example.com"),
        ("p dot shaw that's s h a w at example dot com all lower case", "p.shaw@example.com"),
        ("Sara, no H, dot Lee at example.org", "sara.lee@example.org"),
        ("Clarke with an E, then the number nine at example dot org", "clarke9@example.org"),
        ("Clark with an E at example dot org", "clark@example.org?"),
        ("zhang dot wei, Z H A N G, at example dot edu", "zhang.wei@example.edu"),
        ("anna at a t t dot net", "anna@att.net"),
        ("no reply at example dot com", "noreply@example.com"),
        ("sam at formula one dot com", "sam@formulaone.com or sam@formula1.com?"),
        ("sam at capital cars dot com", "sam@capitalcars.com"),
        ("deb at vets, plural, dot com", "deb@vetsplural.com?"),
    ],
)
def test_emails(words, expected):
    assert shown(f"[email {words}]") == expected
