"""How much it hinders a reader if a line or a cue ends before each word."""

from midsentence.results import Utterance

SENTENCE_EDGE = 0
_PUNCTUATED_EDGE, _CLAUSE_EDGE, _PHRASE_EDGE, _BEFORE_MODIFIER = 2, 3, 5, 7
_AFTER_LEADING_WORD, INSIDE_PHRASE, _INSIDE_VALUE, _BEFORE_MARK = 9, 11, 15, 20
_LEADS_ON = ("ADP", "AUX", "CCONJ", "DET", "PART", "SCONJ")
_CLOSING_MARKS = ".,;:!?…)]”-–—"


def break_costs(utterance: Utterance) -> list[int]:
    """The cost of a break before each of its words. It is least between sentences, then clauses, then phrases."""
    words, phrases = utterance.words, utterance.phrases
    phrase_of = {index: number for number, phrase in enumerate(phrases) for index in phrase.words}
    clause_of = _clause_of_phrases(utterance)
    inside_values = {index for value in utterance.values for index in range(value.span[0] + 1, value.span[1])}

    def cost(last: int, first: int) -> int:
        """Between two words that were meant."""
        before, after = phrase_of[last], phrase_of[first]
        if first in inside_values or words[last].text.endswith("-"):  # a hyphen at a line's end would join two words
            return _INSIDE_VALUE
        if words[last + 1].pos == "PUNCT" and words[last + 1].text[0] in _CLOSING_MARKS:
            return _PUNCTUATED_EDGE
        if before == after:
            return INSIDE_PHRASE
        if words[last].pos in _LEADS_ON or (words[last].pos == "PRON" and phrases[after].kind == "verb"):
            return _AFTER_LEADING_WORD
        if clause_of.get(before) != clause_of.get(after):
            return _CLAUSE_EDGE
        return _BEFORE_MODIFIER if phrases[after].modifies == before else _PHRASE_EDGE

    costs = [_PHRASE_EDGE] * len(words)
    last = None
    for first in sorted(phrase_of):
        start = 0 if last is None else last + 1  # opening marks and removed words go with the word after them
        costs[start : first + 1] = [SENTENCE_EDGE if last is None else cost(last, first)] * (first + 1 - start)
        last = first
    costs[0] = SENTENCE_EDGE
    return [_BEFORE_MARK if not word.text.strip(_CLOSING_MARKS) else at for word, at in zip(words, costs, strict=True)]


def _clause_of_phrases(utterance: Utterance) -> dict[int, int]:
    """Each phrase's clause. One that modifies an earlier phrase is in that one's clause."""
    clause_of = {phrase: number for number, clause in enumerate(utterance.clauses) for phrase in clause.phrases}
    for number, phrase in enumerate(utterance.phrases):
        if number not in clause_of and phrase.modifies in clause_of:
            clause_of[number] = clause_of[phrase.modifies]
    return clause_of
