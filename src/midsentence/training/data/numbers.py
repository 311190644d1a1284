"""Writes the digits of labelled sentences as they are spoken, since many recognisers do."""

from random import Random

from midsentence.text.annotation import Labelled

DIGITS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
TEENS = ("ten", "eleven", "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen")
TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
_AMOUNTS = ("number", "money", "quantity", "duration", "percent")  # these are not read digit by digit
_EXTRA = -3  # the key of a number's further words


def spell_numbers(words: list[Labelled], random: Random) -> list[Labelled]:
    spelled = []
    for word in words:
        is_number = word.pos == "NUM" and not word.glued and not word.text[0].isalpha() and not word.repair
        is_read_otherwise = len(word.text) > 2 and word.text.isdigit() and (word.value or "")[2:] in _AMOUNTS
        names = _names(word.text, random) if is_number and not is_read_otherwise else []
        if not names:
            spelled.append(word)
            continue
        further = Labelled(_EXTRA, "", pos="NUM", head=word.key, dep="flat", disfluency=word.disfluency)
        further = further._replace(rejected=word.rejected, bound=word.bound, hint=word.hint)
        further = further._replace(value=word.value and word.value.replace("B-", "I-"))
        group = [word._replace(text=names[0], punctuation=""), *(further._replace(text=name) for name in names[1:])]
        spelled += [*group[:-1], group[-1]._replace(punctuation=word.punctuation)]
    return spelled


def _names(number: str, random: Random) -> list[str]:
    hour, colon, minute = number.partition(":")
    digits = number.replace("-", "").replace(":", "")
    if not (digits.isascii() and digits.isdigit() and hour) or len(digits) > 11 or len(minute) > 2:
        return []
    if colon or len(number) <= 2:
        if "-" in number or len(hour) > 2:
            return []
        return _under_hundred(int(hour)) + (_under_hundred(int(minute)) if minute.strip("0") else [])
    if len(digits) == 4 and digits[:2] in ("19", "20") and random.random() < 0.8:
        return _under_hundred(int(digits[:2])) + _under_hundred(int(digits[2:]))
    return [DIGITS[int(digit)] for digit in digits]


def _under_hundred(number: int) -> list[str]:
    if number < 20:
        return [(*DIGITS, *TEENS)[number]]
    return [TENS[number // 10 - 2], *([DIGITS[number % 10]] if number % 10 else [])]
