import json
import lzma
import re
import shutil
import subprocess
import tarfile
from pathlib import Path

import pytest
from click.testing import CliRunner

from recipes.english.download import __main__ as command
from recipes.english.download.snapshot import Download, Upstream
from recipes.english.download.sources import FOLDERS

pytestmark = pytest.mark.skipif(not shutil.which("git"), reason="needs git")

ATIS = {
    "LICENSE.txt": "open",
    "en_atis-ud-train.conllu": "training\r\n",
    "en_atis-ud-dev.conllu": "tuning\n",
    "en_atis-ud-test.conllu": "secret\n",
}
SLOG = {"LICENSE": "open", "data/cogs_LF/dev.tsv": "A fox slept .\n", "data/cogs_LF/test.tsv": "secret\n"}


def git(folder, *arguments):
    return subprocess.run(["git", "-C", folder, *arguments], check=True, capture_output=True, text=True).stdout.strip()


def commit(clone, files):
    clone.mkdir(parents=True, exist_ok=True)
    git(clone, "init")
    for path, text in files.items():
        (clone / path).parent.mkdir(parents=True, exist_ok=True)
        (clone / path).write_bytes(text.encode())
    git(clone, "add", ".")
    git(clone, "commit", "--allow-empty", "-m", "Add files")
    return git(clone, "rev-parse", "HEAD")


def unpacked(path):
    return lzma.decompress(path.read_bytes()).decode()


class Site:
    """Tiny repositories that stand in for GitHub, and the command with its folders pinned to them."""

    def __init__(self, root, monkeypatch):
        self.clones, self.data, self.folders = root / "clones", root / "data", {}
        settings = root / "gitconfig"
        settings.write_text(
            "[user]\nname = test\nemail = test@example.org\n[uploadpack]\nallowFilter = true\n"
            f'[url "{self.clones.as_uri()}/"]\ninsteadOf = https://github.com/\n'
        )
        monkeypatch.setenv("GIT_CONFIG_GLOBAL", str(settings))
        monkeypatch.setenv("GIT_ALLOW_PROTOCOL", "file")
        monkeypatch.setattr(command, "FOLDERS", self.folders.values())

    def publish(self, name, *contents):
        (folder,) = (folder for folder in FOLDERS if folder.name == name)
        clones = [self.clones / f"{upstream.repository}.git" for upstream in folder.upstreams]
        upstreams = [
            upstream._replace(commit=commit(clone, files))
            for upstream, clone, files in zip(folder.upstreams, clones, contents, strict=True)
        ]
        self.folders[name] = folder._replace(upstreams=upstreams)
        return clones[0]

    def run(self, *options):
        return CliRunner().invoke(command.main, [str(self.data), *map(str, options)], catch_exceptions=False)

    def build(self, name, *contents):
        self.publish(name, *contents)
        assert self.run("--clones", self.clones).output == f"{name}: built\n"
        return self.data / name


@pytest.fixture
def site(tmp_path, monkeypatch):
    return Site(tmp_path, monkeypatch)


@pytest.mark.parametrize("source", ["download", "clone", "bare clone"])
def test_files_are_those_of_the_pinned_commit(site, tmp_path, source):
    clone = site.publish("ud-atis", ATIS)
    commit(clone, {"en_atis-ud-train.conllu": "later"})
    (clone / "LICENSE.txt").write_text("not committed")
    git(tmp_path, "clone", "--bare", clone, "bare/UD_English-Atis")
    options = {"download": [], "clone": ["--clones", site.clones], "bare clone": ["--clones", tmp_path / "bare"]}
    assert site.run(*options[source]).exit_code == 0
    built = site.data / "ud-atis"
    assert sorted(path.name for path in built.iterdir()) == ["LICENSE.txt", "dev.conllu.xz", "train.conllu.xz"]
    assert unpacked(built / "train.conllu.xz") == "training\r\n"
    assert (built / "LICENSE.txt").read_text() == "open"


def test_a_download_takes_only_the_files_that_are_read(site, tmp_path):
    pinned = commit(site.clones / "owner/name.git", ATIS)
    (clone := tmp_path / "download").mkdir()
    assert Download(Upstream(repository="owner/name", commit=pinned), clone).read("LICENSE.txt") == b"open"
    assert git(clone, "cat-file", "--batch-all-objects", "--batch-check=%(objecttype)").split().count("blob") == 1


def test_a_finished_folder_needs_no_upstream(site):
    site.build("ud-atis", ATIS)
    shutil.rmtree(site.clones)
    assert site.run().output == "ud-atis: up to date\n"


@pytest.mark.parametrize("damage", [Path.unlink, lambda path: path.write_bytes(b"")], ids=["lost", "cut short"])
def test_a_damaged_folder_is_built_again(site, damage):
    built = site.build("ud-atis", ATIS)
    damage(built / "dev.conllu.xz")
    assert site.run().output == "ud-atis: built\n"
    assert unpacked(built / "dev.conllu.xz") == "tuning\n"


def test_a_new_pin_is_built_again(site):
    site.build("ud-atis", ATIS)
    built = site.build("ud-atis", {"en_atis-ud-dev.conllu": "mended"})
    assert unpacked(built / "dev.conllu.xz") == "mended"


def test_a_stop_while_writing_leaves_no_half_built_folder(site, monkeypatch):
    def interrupt(*_, **__):
        raise KeyboardInterrupt

    site.publish("ud-atis", ATIS)
    with monkeypatch.context() as patch:
        patch.setattr(lzma, "compress", interrupt)
        assert site.run().exit_code == 1
    assert not (site.data / "ud-atis").exists()
    assert site.run().output == "ud-atis: built\n"


def test_a_folder_of_the_users_own_is_left_alone(site):
    site.publish("ud-atis", ATIS)
    (site.data / "ud-atis").mkdir(parents=True)
    (site.data / "ud-atis/notes.txt").write_text("mine")
    result = site.run()
    assert result.exit_code == 1 and "move it away" in result.output
    assert [path.name for path in (site.data / "ud-atis").iterdir()] == ["notes.txt"]


@pytest.mark.parametrize("fault", ["has no clone of", "cannot read", "has no file"])
def test_a_bad_upstream_is_named_and_the_others_are_built(site, fault):
    clone = site.publish("ud-atis", {"LICENSE.txt": "open"})
    site.publish("slog", SLOG)
    if fault != "has no file":
        shutil.rmtree(clone)
    if fault == "cannot read":
        commit(clone, {"another": "history"})
    result = site.run("--clones", site.clones)
    assert result.exit_code == 1 and fault in result.output and "UD_English-Atis" in result.output
    assert not (site.data / "ud-atis").exists()
    assert unpacked(site.data / "slog/dev.tsv.xz") == "A fox slept .\n"


def test_only_the_named_folders_are_built(site):
    site.publish("ud-atis", ATIS)
    site.publish("slog", SLOG)
    assert site.run("--only", "slog").output == "slog: built\n"


def test_gum_keeps_open_genres_and_follows_the_corpus_splits(site):
    def document(name):
        return f"# newdoc id = {name}\n# meta::author = A court\n1\tYes\t_\t_\t_\t_\t0\troot\t_\t_\n\n"

    splits = {"dev": ["GUM_court_d"], "test": ["GUM_court_t"], "train": ["GUM_court_a", "GUM_fiction_b"]}
    sources = {f"not-to-release/sources/{name}.conllu": document(name) for names in splits.values() for name in names}
    listing = "# Splits\n" + "".join(f"\n## {split}\n\n  * " + "\n  * ".join(names) for split, names in splits.items())
    built = site.build("ud-gum-open", {"LICENSE.txt": "", **sources}, {"LICENSE.txt": "", "splits.md": listing})
    assert unpacked(built / "train.conllu.xz") == document("GUM_court_a")
    assert unpacked(built / "dev.conllu.xz") == document("GUM_court_d")
    assert "GUM_court_a\tcourt\ttrain\t1\tCC BY 4.0\t1\t1\t0\t0\tA court\t\n" in (built / "documents.tsv").read_text()


def test_childes_trains_on_neither_dev_sentences_nor_test_children(site):
    children = ["Abe", "Adam", "Laura", "Lily", "Naima", "Roman", "Sarah", "Eve"]
    files = {f"not-to-release/CHILDES_gold/{c}_gold.conllu": "# sent_id = 1\n\n# sent_id = 2\n\n" for c in children}
    dev = "# sent_id = 1\n# original_sent_id = 2\n# child_name = Adam\n\n"
    built = site.build("ud-childes", {"LICENSE.txt": "", "en_childes-ud-dev.conllu": dev, **files})
    kept = set(re.findall(r"child_name = (\w+)\n# sent_id = (\d)", unpacked(built / "train.conllu.xz")))
    assert kept == {(child, number) for child in children[:-1] for number in "12"} - {("Adam", "2")}


def masc_upstreams(tree):
    skeleton = "doc  0  0  [WORD]  VB  (TOP*  go  go.01  (V*)\ndoc  0  1  [WORD]  .  *)  -  -  *\n\n"
    names = ["spoken/00/doc", "spoken/00/sw2014", "written/00/doc", "written/00/wsj_0006"]
    release = {"LICENSE": ""} | {f"data/oanc/masc/{name}.gold_skel": skeleton for name in names}
    return release, {"1/original-annotations/Penn_Treebank/doc.mrg": tree}, {"packages/corpora/masc_tagged.xml": ""}


def test_masc_skeletons_take_the_words_of_the_trees(site):
    built = site.build("masc-propbank", *masc_upstreams("( (S (NP (-NONE- *)) (VP (VB Go))\n  (. !)))"))
    for part in ("spoken", "written"):
        rows = [line.split("\t") for line in unpacked(built / f"{part}.gold_conll.xz").splitlines() if line]
        assert [(row[3], row[7]) for row in rows] == [("Go", "go.01"), ("!", "-")]


def test_a_masc_tree_that_is_out_of_step_is_refused(site):
    site.publish("masc-propbank", *masc_upstreams("( (S (VB Go)))"))
    assert "doc.mrg has 1 words, but its skeleton has 2" in site.run().output


def test_polyai_leaves_out_the_evaluation_parts(site):
    folds = [f"nlupp/data/hotels/fold{number}.json" for number in range(20)]
    kept = ["banking_data/train.csv", "nlupp/README.md", "span_extraction/restaurant8k/train_0.json", *folds[:12]]
    held_out = ["banking_data/test.csv", "span_extraction/restaurant8k/test.json", *folds[12:]]
    built = site.build("polyai", dict.fromkeys(["LICENSE", *kept, *held_out], ""))
    with tarfile.open(built / "train.tar.xz") as tar:
        assert sorted(tar.getnames()) == sorted(kept)


def test_evi_leaves_out_the_evaluation_speakers(site):
    turns = "dialogue_id\tspeaker_id\r\nc1\t0f\r\n02\tc0\r\nc3\tbf\r\n04\tf0\r\n"
    built = site.build("evi", {"LICENCE": "", "data/dialogues.en.tsv": turns, "data/records.en.csv": ""})
    assert unpacked(built / "dialogues.train.tsv.xz") == "dialogue_id\tspeaker_id\r\nc1\t0f\r\nc3\tbf\r\n"


def test_consultations_are_in_spoken_order_without_day_5(site):
    def grid(*intervals):
        return "".join(f'xmin = {start} \nxmax = {start + 1} \ntext = "{text}" \n' for start, text in intervals)

    grids = {
        "transcripts/day1_consultation01_doctor.TextGrid": grid((2, "Any <UNSURE>pain</UNSURE>?"), (10, "Good.")),
        "transcripts/day1_consultation01_patient.TextGrid": grid((0, "<UNIN/>"), (9, "No <UNIN/> none.")),
        "transcripts/day5_consultation01_doctor.TextGrid": grid((0, "Held out.")),
    }
    built = site.build("text/primock57", {"LICENSE.md": "", **grids})
    assert unpacked(built / "all.txt.xz") == "Any pain?\nNo none.\nGood.\n"


def test_a_podcast_line_ends_with_its_sentence_or_its_turn(site):
    table = "token|speaker|punctuation\nWell|1|,\nyes|1|.\nAnd|1|\nSorry|2|?\n"
    files = {f"rev16/{version}_transcripts/nlp_references/3.nlp": table for version in ("verbatim", "nonverbatim")}
    built = site.build("rev16", {"rev16/LICENSE.md": "", **files})
    assert unpacked(built / "verbatim.txt.xz") == "Well, yes.\nAnd\nSorry?\n"


def test_dialogues_are_a_turn_a_line(site):
    dialogues = [
        {"turns": [{"utterance": "A table\nfor two"}, {"utterance": "When?"}]},
        {"turns": [{"utterance": "Hi"}]},
    ]
    files = {f"{split}/dialogues_001.json": json.dumps(dialogues) for split in ("train", "test")}
    built = site.build("text/sgd", {"LICENSE.txt": "", **files})
    assert unpacked(built / "train.txt.xz") == "A table for two\nWhen?\n\nHi\n"


def test_the_manual_gives_every_folder_with_its_pins():
    rows = (Path(__file__).parents[2] / "docs/data.md").read_text("utf-8").splitlines()
    for folder in FOLDERS:
        (row,) = (row for row in rows if row.startswith(f"| `{folder.name}` |"))
        for repository, pinned in folder.upstreams:
            assert re.fullmatch("[0-9a-f]{40}", pinned)
            assert f"{repository} {pinned[:8]}" in row
