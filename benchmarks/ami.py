"""AMI's meetings as subtitle files, and the actions that their summaries list."""

import html
import re
import tarfile
from pathlib import Path
from typing import NamedTuple
from xml.etree import ElementTree

_NITE = "{http://nite.sourceforge.net/}"
_PAUSE = 2.0  # seconds that end a cue


class Cue(NamedTuple):
    start: float
    end: float
    speaker: str
    text: str


def read_files(archive, meetings):
    """The XML of these meetings in an archive, by file name."""
    with tarfile.open(archive) as tar:
        wanted = (member for member in tar if Path(member.name).name.split(".")[0] in meetings)
        return {Path(member.name).name: ElementTree.parse(tar.extractfile(member)).getroot() for member in wanted}


def cues_of(files, meeting):
    """A cue for each sentence, or for each part of one between pauses, in the order that they began."""
    cues = []
    for name, root in files.items():
        if name.startswith(f"{meeting}.") and name.endswith(".words.xml"):
            cues += _sentences(root.iterfind("w[@starttime][@endtime]"), speaker=name.split(".")[1])
    return sorted(cues)


def _sentences(words, speaker):
    cues = []
    for word in words:
        start, end, text = float(word.get("starttime")), float(word.get("endtime")), word.text.replace("_", "")
        if word.get("punc"):
            cues[-1:] = [cue._replace(text=cue.text + text) for cue in cues[-1:]]
        elif cues and cues[-1].text[-1] not in ".?!" and start - cues[-1].end < _PAUSE:
            cues[-1] = cues[-1]._replace(end=max(end, cues[-1].end), text=f"{cues[-1].text} {text}")
        else:
            cues.append(Cue(start=start, end=max(start, end), speaker=speaker, text=text))
    return cues


def write_vtt(path, cues):
    blocks = (f"{_clock(cue.start)} --> {_clock(cue.end)}\n<v {cue.speaker}>{html.escape(cue.text)}\n" for cue in cues)
    path.write_text("\n".join(["WEBVTT\n", *blocks]), encoding="utf-8")
    return path


def _clock(seconds):
    return f"{seconds // 3600:02.0f}:{seconds // 60 % 60:02.0f}:{seconds % 60:06.3f}"


def actions_of(files, meeting):
    """For each sentence under ACTIONS that annotators linked to the talk, the dialogue acts that they linked."""
    by_id = {
        node.get(_NITE + "id"): node
        for name, root in files.items()
        if name.startswith(f"{meeting}.")
        for node in root.iter()
    }
    actions = {node.get(_NITE + "id"): [] for node in files[f"{meeting}.abssumm.xml"].iterfind("actions/sentence")}
    for link in files[f"{meeting}.summlink.xml"]:
        targets = {pointer.get("role"): _ids(pointer)[0] for pointer in link}
        if targets["abstractive"] in actions:
            word_ids = _ids(by_id[targets["extractive"]].find(_NITE + "child"))
            start, end = by_id[word_ids[0]].get("starttime"), by_id[word_ids[-1]].get("endtime")
            act = Cue(start=float(start), end=float(end), speaker=word_ids[0].split(".")[1], text="")
            actions[targets["abstractive"]].append(act)
    return [acts for acts in actions.values() if acts]


def _ids(pointer):
    return re.findall(r"id\((.*?)\)", pointer.get("href"))
