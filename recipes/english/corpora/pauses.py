"""Real silences in PriMock57's consultations and AMI's meetings: did the speaker go on, or did another take over?"""

import re
import zlib
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple
from xml.etree import ElementTree

from midsentence.text.annotation import NONE, Sentence
from midsentence.text.tokens import Splitter
from recipes.english.corpora.ami import EVALUATION_MEETINGS
from recipes.english.corpora.answers import may_have_act
from recipes.english.corpora.archives import read_members
from recipes.english.corpora.spans import label_turn, word_offsets

SHORTEST_SILENCE = 0.4  # seconds
_LONGEST_SILENCE = 8.0  # after this, people are reading or typing
_LONGEST_TURN, _LONGEST_PROMPT = 45, 30  # words
_HELD_OUT_SHARE = 5  # one conversation in so many
_INTERVAL = re.compile(r'xmin = ([\d.]+)\s+xmax = ([\d.]+)\s+text = "(.*)"')
_LISTENING = re.compile(r"(?:\W*\b(?:ok|okay|mm|hmm|mhm|uh|huh|yeah|yep|right|sure|alright|i see|oh|ohh|um)\b){1,3}\W*")
_NITE_ID = "{http://nite.sourceforge.net/}id"
_BACKCHANNEL_ACT = "ami_da_1)"


class Speech(NamedTuple):
    """A timed word, or a timed stretch of words."""

    start: float
    end: float
    speaker: str
    text: str
    is_backchannel: bool = False


class Pause(NamedTuple):
    """A turn as far as a silence. Its last sentence's `end_of_turn` says whether another speaker came next."""

    turn: list[Sentence]
    seconds: float  # until anyone said more than a backchannel


def read_primock_pauses(data: Path, splitter: Splitter, *, held_out: bool = False) -> list[Sentence]:
    return [sentence for pause in find_primock_pauses(data, splitter, held_out=held_out) for sentence in pause.turn]


def read_ami_pauses(data: Path, splitter: Splitter, *, held_out: bool = False) -> list[Sentence]:
    return [sentence for pause in find_ami_pauses(data, splitter, held_out=held_out) for sentence in pause.turn]


def find_primock_pauses(data: Path, splitter: Splitter, *, held_out: bool = False) -> list[Pause]:
    """In four fifths of the consultations of days 1 to 4, or in the other fifth."""
    talks: defaultdict[str, list[Speech]] = defaultdict(list)
    for path, file in read_members(data / "primock57-times/train.tar.xz", r"day[1-4]_.*\.TextGrid$").items():
        talk, _, speaker = Path(path).stem.rpartition("_")
        for start, end, marked in _INTERVAL.findall(file.decode()) if _is_held_out(talk) == held_out else ():
            if text := " ".join(re.sub("<.*?>", "", marked).split()):
                talks[talk].append(Speech(float(start), float(end), speaker, text))
    speeches = (_with_backchannels(sorted(talk)) for talk in talks.values())
    return [pause for talk in speeches for pause in find_pauses(talk, splitter, knows_acts=False)]


def find_ami_pauses(data: Path, splitter: Splitter, *, held_out: bool = False) -> list[Pause]:
    """In the meetings that have dialogue acts, never those kept for evaluation. A fifth of the teams are held out."""
    members = read_members(data / "ami/annotations.tar.xz", r"\.(words|dialog-act)\.xml$")
    files = {Path(path).name: file for path, file in members.items()}
    talks: defaultdict[str, list[Speech]] = defaultdict(list)
    for name in files:
        talk, speaker, layer, _ = name.split(".")
        if layer == "dialog-act" and not talk.startswith(EVALUATION_MEETINGS) and _is_held_out(talk[:6]) == held_out:
            talks[talk] += _ami_speech(speaker, files[f"{talk}.{speaker}.words.xml"], files[name])
    in_order = (sorted(talk, key=lambda speech: speech.start) for talk in talks.values())
    return [pause for talk in in_order for pause in find_pauses(talk, splitter, knows_acts=True)]


def find_pauses(talk: list[Speech], splitter: Splitter, *, knows_acts: bool) -> Iterator[Pause]:
    """The silences of one conversation, whose speech is in order of its start."""
    turns: dict[str, list[Speech]] = {}
    prompts: dict[str, str | None] = {}
    last: Speech | None = None  # the speech that ends latest
    floor: Speech | None = None  # the latest that was no backchannel
    for at, speech in enumerate(talk):
        if last is not None and speech.start - last.end >= SHORTEST_SILENCE:
            following = next((later for later in talk[at : at + 20] if not later.is_backchannel), None)
            if following is not None and following.start - last.end <= _LONGEST_SILENCE:
                has_ended = following.speaker != last.speaker
                turn = _turn(turns[last.speaker], prompts[last.speaker], splitter, has_ended, knows_acts)
                yield from [Pause(turn=turn, seconds=following.start - last.end)] if turn else []
        own = turns.get(speech.speaker)
        other = floor if floor is not None and floor.speaker != speech.speaker else None
        if own is None or _opens_turn(own[-1], speech, other):
            heard = " ".join(said.text for said in turns[other.speaker] if not said.is_backchannel) if other else ""
            turns[speech.speaker], prompts[speech.speaker] = [], " ".join(heard.split()[-_LONGEST_PROMPT:]) or None
        turns[speech.speaker].append(speech)
        last = speech if last is None or speech.end >= last.end else last
        floor = floor if speech.is_backchannel else speech


def _is_held_out(talk: str) -> bool:
    return zlib.crc32(talk.encode()) % _HELD_OUT_SHARE == 0


def _opens_turn(previous: Speech, speech: Speech, other: Speech | None) -> bool:
    """A speaker who talks on through another's words is still in the same turn."""
    gap = speech.start - previous.end
    return gap > _LONGEST_SILENCE or (other is not None and other.end > previous.end and gap >= SHORTEST_SILENCE)


def _turn(
    speeches: list[Speech], prompt: str | None, splitter: Splitter, has_ended: bool, knows_acts: bool
) -> list[Sentence]:
    text, gaps = "", {}
    for previous, speech in list(zip([None, *speeches], speeches, strict=False))[-_LONGEST_TURN:]:
        gaps[len(text)] = None if previous is None else max(speech.start - previous.end, 0.0)
        text += f"{speech.text} "
    act = None
    if knows_acts and all(speech.is_backchannel for speech in speeches):
        act = "backchannel"
    elif knows_acts and len(speeches) > 3 and not any(may_have_act(part) for part in (text, text[-20:])):
        act = NONE
    sentences = label_turn(text, (), splitter, typed=False, act=act, end_of_turn=float(has_ended))
    offsets = iter(word_offsets(text, (word for sentence in sentences for word in sentence.words)))
    sentences = [
        sentence._replace(words=tuple(word._replace(pause=gaps.get(next(offsets))) for word in sentence.words))
        for sentence in sentences
    ]
    is_cut = len(speeches) > _LONGEST_TURN  # so its first sentence may lack its start
    while len(sentences) > 1 and (is_cut or sum(len(sentence.words) for sentence in sentences) > _LONGEST_TURN):
        sentences, is_cut = sentences[1:], False
    if not sentences:
        return []
    words = tuple(word._replace(key=key) for key, word in enumerate(sentences[0].words[-_LONGEST_TURN:]))
    return [sentences[0]._replace(words=words, opens_turn=True, prompt=prompt), *sentences[1:]]


def _with_backchannels(talk: list[Speech]) -> list[Speech]:
    """PriMock57 has no acts. An "OK" or "mm-hmm" is taken for a backchannel unless it answers a question."""
    marked = []
    last_words: dict[str, str] = {}
    for speech in talk:
        is_answer = any(text.endswith("?") for speaker, text in last_words.items() if speaker != speech.speaker)
        marked.append(speech._replace(is_backchannel=not is_answer and bool(_LISTENING.fullmatch(speech.text.lower()))))
        last_words[speech.speaker] = speech.text
    return marked


def _ami_speech(speaker: str, words: bytes, acts: bytes) -> list[Speech]:
    elements = list(ElementTree.fromstring(words))
    places = {element.get(_NITE_ID): at for at, element in enumerate(elements)}
    backchannels: set[int] = set()
    for act in ElementTree.fromstring(acts):
        links = "".join(child.get("href", "") for child in act)
        covered = [places[name] for name in re.findall(r"id\((.*?)\)", links) if name in places]
        if _BACKCHANNEL_ACT in links and covered:
            backchannels.update(range(covered[0], covered[-1] + 1))
    speeches: list[Speech] = []
    for at, element in enumerate(elements):
        text, start, end = (
            (element.text or "").replace("_", "").strip().removeprefix("'"),
            element.get("starttime"),
            element.get("endtime"),
        )
        if element.tag != "w" or not text:
            continue
        if element.get("punc"):
            speeches[-1:] = [speech._replace(text=speech.text + text) for speech in speeches[-1:]]
        elif start and end:
            text += "-" if element.get("trunc") else ""
            speeches.append(Speech(float(start), float(end), speaker, text, is_backchannel=at in backchannels))
    return speeches
