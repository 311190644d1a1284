import json
import zipfile

import pytest

import midsentence
from midsentence.engine.model_file import BUNDLED


def rewritten(path, **members):
    with zipfile.ZipFile(BUNDLED) as source, zipfile.ZipFile(path, "w") as copy:
        for name in source.namelist():
            copy.writestr(name, members.get(name.split(".")[0], source.read(name)))
    return path


def test_the_bundled_model_is_small_and_holds_no_pickles():
    assert BUNDLED.stat().st_size < 50_000_000
    with zipfile.ZipFile(BUNDLED) as archive:
        assert {name.rsplit(".")[-1] for name in archive.namelist()} == {"json", "npy", "onnx", "safetensors"}


@pytest.mark.parametrize("share", [0.01, 0.3, 0.6, 0.95])
def test_a_changed_byte_is_noticed(tmp_path, share):
    content = bytearray(BUNDLED.read_bytes())
    content[int(share * len(content))] ^= 1
    (tmp_path / "model").write_bytes(content)
    with pytest.raises(midsentence.ModelError, match="damaged"):
        midsentence.load(tmp_path / "model")


def test_damage_that_shortens_an_array_is_noticed(tmp_path):
    content = bytearray(BUNDLED.read_bytes())
    first_digit = content.index(b"'shape': (") + len(b"'shape': (")
    content[first_digit] -= 1
    (tmp_path / "model").write_bytes(content)
    with pytest.raises(midsentence.ModelError, match="damaged"):
        midsentence.load(tmp_path / "model")


@pytest.mark.parametrize("size", [0, 100, 5_000_000])
def test_a_cut_file_is_noticed(tmp_path, size):
    (tmp_path / "model").write_bytes(BUNDLED.read_bytes()[:size])
    with pytest.raises(midsentence.ModelError, match="damaged"):
        midsentence.load(tmp_path / "model")


@pytest.mark.parametrize("member", ["model", "lexicon", "step", "vectors"])
def test_a_wrong_member_is_noticed(tmp_path, member):
    with pytest.raises(midsentence.ModelError, match="damaged"):
        midsentence.load(rewritten(tmp_path / "model", **{member: b"[]"}))


def test_a_newer_format_asks_for_an_upgrade(tmp_path):
    with pytest.raises(midsentence.ModelError, match=r"format 4.*upgrade"):
        midsentence.load(rewritten(tmp_path / "model", model=json.dumps({"format_version": 4})))


def test_a_missing_model_is_named(tmp_path):
    with pytest.raises(midsentence.ModelError, match="nowhere"):
        midsentence.load(tmp_path / "nowhere")
