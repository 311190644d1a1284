"""What the benchmarks share: the parsers, and the corpora. Each is read when it is first needed."""

import math
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import midsentence
from benchmarks.systems import System
from benchmarks.texts import texts_of, whole_and_cut
from midsentence.text.annotation import turns_of
from midsentence.transcripts.labelled import read_treebank, read_with_rows
from recipes.english.corpora.ami import read_ami
from recipes.english.corpora.gum_names import with_names
from recipes.english.corpora.treebanks import read_ewt

_TALK_GENRES = ("conversation", "court", "vlog")


@dataclass
class Inputs:
    """`share` is the part of each set that is used."""

    data: Path
    work: Path
    model: Path | None = None
    spacy: Path | None = None
    whisper: str = "base"
    share: float = 1.0

    def some(self, items):
        return items[: math.ceil(self.share * len(items))]

    @cached_property
    def parser(self):
        return midsentence.load(self.model)

    @property
    def splitter(self):
        return self.parser.model.lexicon.splitter

    @property
    def ours(self):
        return System(title="midsentence", module="ours", argument=self.model)

    @cached_property
    def systems(self):
        if not self.spacy:
            return [self.ours]
        peer = System(title="spaCy peer", module="spacy_peer", python=self.spacy)
        ewt = self.some(read_ewt(self.data))
        labelled = [(text.spelling, text.roles(), text.unscored_verbs()) for text in texts_of(ewt)]
        trees = [s for name in ("atis", "gum-open") for s in read_treebank(self.data / f"ud-{name}/train.conllu.xz")]
        return [self.ours, peer._replace(argument=peer.call("learn", labelled, whole_and_cut(self.some(trees[::2]))))]

    @cached_property
    def web(self):
        return self.some(read_ewt(self.data, "dev"))

    @cached_property
    def commands(self):
        return self.some(read_treebank(self.data / "ud-atis/dev.conllu.xz"))

    @cached_property
    def meetings(self):
        """AMI IS1009a-d, without broken words: recognisers drop them, and their hyphens would give repairs away."""
        sentences = self.some(read_ami(self.data, self.splitter, annotated=True, evaluation=True))
        whole = (s._replace(words=tuple(w for w in s.words if not w.text.endswith("-"))) for s in sentences)
        return [sentence for sentence in whole if sentence.words]

    @cached_property
    def talk_turns(self):
        """The same meetings as a recogniser would give them, three of a speaker's sentences at a time."""
        sentences = [text.spelling for text in texts_of(self.meetings)]
        return [" ".join(sentences[first : first + 3]) for first in range(0, len(sentences), 3)]

    @cached_property
    def _gum(self):
        labelled = read_with_rows(self.data / "ud-gum-open/dev.conllu.xz")
        return [(rows.metadata["sent_id"].split("_")[1], with_names(sentence, rows)) for sentence, rows in labelled]

    @property
    def gum(self):
        return self.some([sentence for _, sentence in self._gum])

    @property
    def talk(self):
        return self.some([sentence for genre, sentence in self._gum if genre in _TALK_GENRES])

    def held_out(self, name):
        """The turns of one of the recipe's corpora that it keeps out of training."""
        # On use, since the recipe imports PyTorch.
        from recipes.english.prepare import digest, path_of, read_corpus
        from recipes.english.table import TABLE

        row, provenance = TABLE[name], self.parser.model.provenance
        for folder in row.source.folders:
            if folder.startswith("examples/") and provenance["data"].get(folder) != digest(path_of(folder, self.data)):
                raise SystemExit(f"the model held out other lines of {folder}; restore it from {provenance['commit']}")
        split = read_corpus(row.source, self.data, self.splitter, row.words, row.held_out)
        return self.some(turns_of(split.held_out))
