import io

import av
import numpy as np
import pytest

from midsentence import InputError
from midsentence.speech import read_audio

RATE = 16_000


def tone(form, codec, *, layout="mono", rate=44_100, title=None, seconds=2):
    """As a file's bytes."""
    file = io.BytesIO()
    samples = (8000 * np.sin(np.arange(seconds * rate) * 2 * np.pi * 440 / rate)).astype(np.int16)
    frame = av.AudioFrame.from_ndarray(samples[None], "s16", "mono")
    frame.rate = rate
    with av.open(file, "w", form) as container:
        if title:
            container.metadata["title"] = title
        track = container.add_stream(codec, rate=rate, layout=layout)
        container.mux([*track.encode(frame), *track.encode(None)])
    return file.getvalue()


def heard(tmp_path, content):
    (tmp_path / "sound").write_bytes(content)
    return np.concatenate(list(read_audio(tmp_path / "sound")))


def damaged(content, which):
    """With the packets that the slice `which` picks overwritten."""
    result = bytearray(content)
    with av.open(io.BytesIO(content)) as container:
        for packet in [packet for packet in container.demux() if packet.size][which]:
            result[packet.pos : packet.pos + packet.size] = b"\x55" * packet.size
    return bytes(result)


def test_a_tag_that_is_not_utf8_does_no_harm(tmp_path):
    content = tone("wav", "pcm_s16le", title="cafe talk").replace(b"cafe", "café".encode("latin-1"))
    assert len(heard(tmp_path, content)) == 2 * RATE


@pytest.mark.parametrize("change", [{"layout": "mono"}, {"layout": "stereo", "rate": 22_050}])
def test_channels_and_rate_may_change_within_a_file(tmp_path, change):
    parts = tone("adts", "aac", layout="stereo"), tone("adts", "aac", **change)
    apart = sum(len(heard(tmp_path, part)) for part in parts)
    assert len(heard(tmp_path, b"".join(parts))) == pytest.approx(apart, abs=RATE / 100)


def test_a_damaged_packet_becomes_silence_and_is_reported(tmp_path, caplog):
    content = tone("ipod", "aac")
    sound = heard(tmp_path, damaged(content, slice(20, 30)))
    assert len(sound) == pytest.approx(len(heard(tmp_path, content)), abs=RATE / 1000)
    assert np.abs(sound[-RATE:]).mean() > 4000
    (warning,) = caplog.messages
    assert "sound: damaged or missing packets were heard as silence: 10, from 0.5 s" in warning


def test_a_page_that_the_demuxer_skips_becomes_silence_too(tmp_path, caplog):
    content = tone("ogg", "libopus", rate=48_000, seconds=5)
    assert len(heard(tmp_path, content)) == 5 * RATE
    assert not caplog.messages
    middle = len(content) // 2
    sound = heard(tmp_path, content[:middle] + bytes(50) + content[middle + 50 :])
    assert len(sound) == pytest.approx(5 * RATE, abs=RATE / 20)
    assert len(caplog.messages) == 1


def test_a_file_that_is_damaged_throughout_is_refused(tmp_path):
    with pytest.raises(InputError, match="cannot be read as audio"):
        heard(tmp_path, damaged(tone("ipod", "aac"), slice(None)))
