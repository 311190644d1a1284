"""One exchange, as each maker writes it: A's sentence runs on past B's "Mhm."."""

import io
import json
import zipfile

FIRST, AFTER = "She sent the parcel to her sister.", "Mhm."
WORDS = [
    *[("A", word, at / 2, at / 2 + 0.5) for at, word in enumerate(FIRST.split()[:4], 2)],
    ("B", AFTER, 3.0, 3.25),
    *[("A", word, at / 2, at / 2 + 0.5) for at, word in enumerate(FIRST.split()[4:], 7)],
]
SRT = """1
00:00:01,000 --> 00:00:03,000
A: She sent
<i>the parcel</i>

2
00:00:03,000 --> 00:00:03,250
B: {\\an8}Mhm. [door
slams]

3
00:00:03,500 --> 00:00:05,000
A: (LAUGHS) to her sister.
"""
VTT = """WEBVTT - a call
Kind: captions

STYLE
::cue { color: red }

first
00:01.000 --> 00:03.000 align:start position:0%
<v.loud A>She sent the <c.yellow>parcel</c></v>

NOTE nobody says this
or this

00:03.000 --> 00:03.250
<v B>Mhm.

a name 3
00:03.500 --> 00:05.000
<v A>to her&nbsp;sister.
"""
CHAT = """@UTF8
@Begin
@Participants:\tA Adult, B Adult
*A:\tShe sent &=coughs the
\tparcel [!] +/. \x151000_3000\x15
%com:\ta comment
*B:\tMhm . \x153000_3250\x15
*A:\t+, to (.) her xxx si:ster . \x153500_5000\x15
@End
"""
TEXT = """[00:01.000 --> 00:03.000] A: She sent
the parcel [laughter]
[00:03.000 --> 00:03.250] B: Mhm.
[00:03.500 --> 00:05.000] A: to her sister.
"""
CTM = ";; a comment\n" + "".join(
    f"call {who} {a} {b - a} {w} 0.9\n" for who, w, a, b in sorted(WORDS, key=lambda w: w[0])
)
TIMED = [{"word": word, "start": start, "end": end, "speaker": who} for who, word, start, end in WORDS]
WHISPER = {"text": "", "segments": [{"words": [word | {"word": " " + word["word"]} for word in TIMED]}]}
PUNCTUATED = [word | {"word": word["word"].lower().strip("."), "punctuated_word": word["word"]} for word in TIMED]
DEEPGRAM = {"metadata": {}, "results": {"channels": [{"alternatives": [{"transcript": "", "words": PUNCTUATED}]}]}}
IN_MILLISECONDS = [{"text": w, "start": 1000 * a, "end": 1000 * b, "speaker": who} for who, w, a, b in WORDS]
ASSEMBLYAI = {"status": "completed", "text": "", "words": IN_MILLISECONDS, "utterances": None, "error": None}

TURNS = [("A", "She sent the parcel", 1.0, 3.0), ("B", AFTER, 3.0, 3.25), ("A", "to her sister.", 3.5, 5.0)]
FIELDS = ("speakerName", "utterance", "startTime", "endTime")


def one_a_line(records):
    return "".join(json.dumps(record) + "\n" for record in records)


def with_stops_apart(word, stop):
    """The words as `word` writes each, and their full stops as `stop` does."""
    items = []
    for who, text, start, end in WORDS:
        items += [word(who, text.rstrip("."), start, end), *([stop(who, end)] if text.endswith(".") else [])]
    return items


def words_in(turn):
    return [word for word in WORDS if turn[2] <= word[2] < turn[3]]


def aws():
    items = with_stops_apart(
        lambda who, text, start, end: {
            "type": "pronunciation",
            "alternatives": [{"content": text}],
            "start_time": str(start),
            "end_time": str(end),
            "speaker_label": who,
        },
        lambda who, end: {"type": "punctuation", "alternatives": [{"content": "."}]},
    )
    return {"jobName": "call", "status": "COMPLETED", "results": {"transcripts": [{"transcript": ""}], "items": items}}


def google():
    """With speakers, the last result lists every word again."""
    words = [{"word": text, "startTime": f"{start}s", "endTime": f"{end}s"} for _, text, start, end in WORDS]
    named = [word | {"speakerLabel": who} for word, (who, *_) in zip(words, WORDS, strict=True)]
    transcript = " ".join(word["word"] for word in words)
    return {
        "results": [
            {"alternatives": [{"transcript": transcript, "words": words}]},
            {"alternatives": [{"words": named}]},
        ]
    }


def azure():
    def times(start, end):
        return {"offsetInTicks": start * 1e7, "durationInTicks": (end - start) * 1e7}

    def phrase(turn):
        words = [{"word": text.lower().strip("."), **times(start, end)} for _, text, start, end in words_in(turn)]
        return {"channel": 0, "speaker": turn[0], **times(*turn[2:]), "nBest": [{"display": turn[1], "words": words}]}

    return {"source": "call.wav", "recognizedPhrases": [phrase(turn) for turn in TURNS]}


def rev():
    def elements(turn):
        for _, text, start, end in words_in(turn):
            yield {"type": "text", "value": text.rstrip("."), "ts": start, "end_ts": end}
            yield {"type": "punct", "value": "." if text.endswith(".") else " "}

    return {"monologues": [{"speaker": turn[0], "elements": list(elements(turn))} for turn in TURNS]}


def speechmatics():
    def result(who, text, start, end, kind="word"):
        return {"type": kind, "start_time": start, "end_time": end, "alternatives": [{"content": text, "speaker": who}]}

    results = with_stops_apart(result, lambda who, end: result(who, ".", end, end, "punctuation"))
    return {"format": "2.9", "metadata": {}, "results": results}


def speechmatics_live():
    results = speechmatics()["results"]
    yield {"message": "RecognitionStarted"}
    for part in (results[:3], results[3:]):
        yield {"message": "AddPartialTranscript", "metadata": {}, "results": part[:1]}
        yield {"message": "AddTranscript", "metadata": {}, "results": part}
    yield {"message": "EndOfTranscript"}


def elevenlabs():
    words = [{"type": "audio_event", "text": "(door creaks)", "start": 0.0, "end": 1.0, "speaker_id": "A"}]
    for who, text, start, end in WORDS:
        words.append({"type": "word", "text": text, "start": start, "end": end, "speaker_id": who})
        words.append({"type": "spacing", "text": " ", "start": end, "end": end, "speaker_id": who})
    return {"language_code": "eng", "language_probability": 1.0, "text": "", "words": words}


def assemblyai_live():
    yield {"type": "Begin", "id": "session"}
    for order, turn in enumerate(TURNS):
        words = [{"text": text, "start": 1000 * start, "end": 1000 * end} for _, text, start, end in words_in(turn)]
        message = {"type": "Turn", "turn_order": order, "speaker_label": turn[0]}
        yield message | {"end_of_turn": False, "transcript": "", "words": words[:1]}
        yield message | {"end_of_turn": True, "transcript": turn[1], "words": words}
    yield {"type": "Termination"}


def textgrid():
    """Each speaker has a tier of words and one of phrases, and the phones are nobody's words."""
    tiers = {
        f"{who} - {name}": [one for one in spans if one[0] == who]
        for name, spans in (("words", WORDS), ("phrases", TURNS))
        for who in "AB"
    }
    tiers["A - phones"] = [("A", "SH", 1.0, 1.2), ("A", "IY1", 1.2, 1.5)]
    text = 'File type = "ooTextFile"\nObject class = "TextGrid"\n\n'
    text += f"xmin = 0\nxmax = 5\ntiers? <exists>\nsize = {len(tiers)}\n"
    for number, (name, spans) in enumerate(tiers.items(), 1):
        text += f'item [{number}]:\n class = "IntervalTier"\n name = "{name}"\n xmin = 0\n xmax = 5\n'
        text += f" intervals: size = {len(spans)}\n"
        for index, (_, words, start, end) in enumerate(spans, 1):
            text += f' intervals [{index}]:\n  xmin = {start}\n  xmax = {end}\n  text = "{words}"\n'
    return text


def elan():
    """A's words have a translation, which is not speech."""
    times = sorted({time for turn in TURNS for time in turn[2:]})
    slots = "".join(f'<TIME_SLOT TIME_SLOT_ID="t{time}" TIME_VALUE="{1000 * time:.0f}"/>\n' for time in times)
    tiers = ""
    for speaker in "AB":
        annotations = "".join(
            f'<ANNOTATION><ALIGNABLE_ANNOTATION ANNOTATION_ID="a{start}" TIME_SLOT_REF1="t{start}" '
            f'TIME_SLOT_REF2="t{end}"><ANNOTATION_VALUE>{text}</ANNOTATION_VALUE></ALIGNABLE_ANNOTATION></ANNOTATION>\n'
            for who, text, start, end in TURNS
            if who == speaker
        )
        tiers += f'<TIER TIER_ID="tx@{speaker}" PARTICIPANT="{speaker}">\n{annotations}</TIER>\n'
    tiers += '<TIER TIER_ID="French" PARENT_REF="tx@A"><ANNOTATION><REF_ANNOTATION ANNOTATION_REF="a3.5">'
    tiers += "<ANNOTATION_VALUE>à sa sœur</ANNOTATION_VALUE></REF_ANNOTATION></ANNOTATION></TIER>\n"
    document = f"<ANNOTATION_DOCUMENT>\n<TIME_ORDER>\n{slots}</TIME_ORDER>\n{tiers}</ANNOTATION_DOCUMENT>\n"
    return '<?xml version="1.0" encoding="UTF-8"?>\n' + document


def table(header, row):
    return header + "\n" + "".join(row.format(*turn) + "\n" for turn in TURNS)


def docx(body, styles="", main="word/document.xml"):
    def related(kind, target):
        kinds = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
        return f'<Relationships><Relationship Type="{kinds}/{kind}" Target="{target}"/></Relationships>'

    namespace = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
    namespaces = f'xmlns="{namespace}" xmlns:w="{namespace}"'
    folder, _, name = main.rpartition("/")
    parts = {
        "_rels/.rels": related("officeDocument", f"/{main}"),
        main: f"<document {namespaces}><body>{body}</body></document>",
        f"{folder}/_rels/{name}.rels": related("styles", "styles.xml"),
        f"{folder}/styles.xml": f"<styles {namespaces}>{styles}</styles>",
    }
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for part, content in parts.items():
            archive.writestr(zipfile.ZipInfo(part), content, zipfile.ZIP_DEFLATED)  # with a fixed date
    return file.getvalue()


# By name: the format that it is recognised as, and its text.
FILES = {
    "a.srt": ("srt", SRT),
    "a.vtt": ("vtt", VTT),
    "a.sbv": ("sbv", table("", "0:00:0{2:.3f},0:00:0{3:.3f}\n{0}: {1}\n").lstrip()),
    "a.cha": ("chat", CHAT),
    "a.txt": ("text", TEXT),
    "seconds.txt": ("text", table("", "[{2:.2f}s -> {3:.2f}s] {0}: {1}").lstrip()),
    "a.ctm": ("ctm", CTM),
    "a.csv": ("table", table("Speaker,Text,Start Time,End Time", '{0},"{1}",{2},{3}')),
    "a.tsv": ("table", table("start_ms\tend_ms\tspeaker\ttext", "{2}e3\t{3}e3\t{0}\t{1}")),
    "a.md": ("table", table("| Who | From | To | Utterance |\n|---|---|---|---|", "| {0} | {2} | {3} | {1} |")),
    "a.TextGrid": ("textgrid", textgrid()),
    "a.eaf": ("elan", elan()),
    "fields.json": ("json", json.dumps({"call": {"turns": [dict(zip(FIELDS, turn, strict=True)) for turn in TURNS]}})),
    "brackets.txt": ("text", table("", "[{2:.2f}s -> {3:.2f}s] [{0}] {1}").lstrip()),
    "whisper.json": ("whisper", json.dumps(WHISPER)),
    "deepgram.json": ("deepgram", json.dumps(DEEPGRAM, indent=1)),
    "assemblyai.json": ("assemblyai", json.dumps(ASSEMBLYAI)),
    "assemblyai.jsonl": ("assemblyai", one_a_line(assemblyai_live())),
    "aws.json": ("aws", json.dumps(aws())),
    "google.json": ("google", json.dumps(google())),
    "azure.json": ("azure", json.dumps(azure())),
    "rev.json": ("rev", json.dumps(rev())),
    "speechmatics.json": ("speechmatics", json.dumps(speechmatics())),
    "speechmatics.jsonl": ("speechmatics", one_a_line(speechmatics_live())),
    "elevenlabs.json": ("elevenlabs", json.dumps(elevenlabs())),
}
