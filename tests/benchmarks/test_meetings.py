from xml.etree import ElementTree

from benchmarks.ami import Cue, actions_of, cues_of, write_vtt
from benchmarks.meetings import matches

XML = {
    "m.A.words.xml": """<w n:id="m.A.w0" starttime="1" endtime="2">Hello</w>
        <w starttime="2" endtime="2" punc="true">.</w>
        <w n:id="m.A.w2" starttime="61" endtime="62">I'll</w><w n:id="m.A.w3" starttime="62" endtime="63.5">call</w>""",
    "m.A.dialog-act.xml": '<dact n:id="act"><n:child href="#id(m.A.w2)..id(m.A.w3)"/></dact>',
    "m.abssumm.xml": '<actions><sentence n:id="linked">A will call.</sentence><sentence n:id="other"/></actions>',
    "m.summlink.xml": """<summlink>
        <n:pointer role="extractive" href="#id(act)"/><n:pointer role="abstractive" href="#id(linked)"/></summlink>""",
}
FILES = {
    name: ElementTree.fromstring(f'<root xmlns:n="http://nite.sourceforge.net/">{text}</root>')
    for name, text in XML.items()
}


def test_a_meeting_is_written_with_its_times_and_speakers(english, tmp_path):
    utterances = english.read(write_vtt(tmp_path / "a.vtt", cues_of(FILES, "m")))
    assert [(u.start, u.end, u.speaker, u.text) for u in utterances] == [
        (1, 2, "A", "Hello."),
        (61, 63.5, "A", "I'll call"),
    ]


def test_a_row_matches_an_action_only_by_both_speaker_and_time():
    rows = [Cue(60, 62, "A", ""), Cue(61, 63, "A", ""), Cue(60, 62, "B", ""), Cue(63.5, 65, "A", "")]
    assert matches(rows, actions_of(FILES, "m")) == (2, 4, 1, 1)
