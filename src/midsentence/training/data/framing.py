"""Puts a plain command into frames that keep it a request, and into frames that do not.

Near pairs like these teach that whether to act turns on a few small words, and not on what is asked for.
"""

from collections.abc import Iterable
from random import Random

from midsentence.engine.slot_features import written_words
from midsentence.text.tokens import Splitter
from midsentence.training.data.marked import OTHER, Domain, MarkedTurn, Stretch, words_in

# The command stands at the underscore.
_LIVE = (
    "please _; can you _; could you please _; would you _; i need you to _; i'd like to _; i want to _; "
    "go ahead and _; let's _; i was hoping you could _; i wanted to _; don't forget to _; why don't you _; can i _; "
    "_ please; _ for me; _ if you can; _ if you don't mind; _ if that's okay; if you could _ that'd be great; "
    "is there any way you can _; i was wondering if you could _; yes _; no just _; actually _; sorry can you _; "
    "_ thanks; you'd better _"
)
_NOT_LIVE = (
    "don't _; do not _; please don't _; no need to _; there's no need to _; you don't have to _; i don't want to _; "
    "i don't need you to _; never _; let's not _; i didn't ask you to _; i never said to _; don't _ just yet; "
    "i'd rather you didn't _; i've decided not to _; whatever you do don't _; i'm not ready to _; "
    "i was going to _ but i changed my mind; i managed to _ already; last time i had to _; thanks for helping me _; "
    "i tried to _ last week; did you _; why did you _; i used to _; who told you to _; my sister always says _; "
    "he told me to _ but i won't; she asked them to _ yesterday; they were going to _; the email said _; "
    "i might _ later; maybe one day i'll _; what would happen if i _; what if i were to _; "
    "i'm not sure whether to _; should i _ do you think; would it cost anything to _; suppose i wanted to _; "
    "if it rains _; if she calls back _; if that doesn't work _; in case i'm late _; unless you hear from me _; "
    "_ but only if he agrees; _ if it gets worse; _ if the price drops; _ once i've checked with my partner; "
    "_ actually no never mind; _ no wait don't; _ or rather no leave it; _ no forget it; _ scratch that; "
    "can you _ actually don't bother; _ no hold on not yet; _ oh wait i've already done it"
)
_FRAMES = {True: _LIVE.split("; "), False: _NOT_LIVE.split("; ")}
_LONGEST = 14  # words of a command


class Framer:
    def __init__(self, domains: Iterable[Domain], splitter: Splitter) -> None:
        self._splitter = splitter
        # Tools are described in the imperative, which gives the verbs that open commands.
        openings = (schema.description.lower().split()[:2] for domain in domains for schema in domain.schemas)
        self._verbs = {words[0] for words in openings if words[1:] in (["the"], ["a"], ["an"]) and words[0][-1] != "s"}

    def framed(self, turn: MarkedTurn, random: Random) -> MarkedTurn:
        """The turn itself, unless it is one short command."""
        words = words_in(turn.said)
        is_whole = all(stretch.call == 0 and stretch.words for stretch in turn.said)
        is_plain = len(words) <= _LONGEST and not any(word.punctuation for word in words[:-1])
        if turn.prompt or not is_whole or not is_plain or words[0].text.lower() not in self._verbs:
            return turn
        is_live = turn.calls == (OTHER,) or random.random() < 0.5
        frame = random.choice(_FRAMES[is_live])
        before, after = (written_words(self._splitter.tokens(part)) for part in frame.split("_"))
        first, *rest = turn.said
        opening = first.words[0]._replace(text=first.words[0].text.lower()) if before else first.words[0]
        *command, last = first._replace(words=(opening, *first.words[1:])), *rest
        if after:
            last = last._replace(words=(*last.words[:-1], last.words[-1]._replace(punctuation=",")))
        said = (Stretch(before, call=0), *command, last, Stretch(after, call=0))
        if is_live:
            return turn._replace(said=tuple(stretch for stretch in said if stretch.words))
        return MarkedTurn(prompt=(), said=(Stretch(words_in(said)),))
