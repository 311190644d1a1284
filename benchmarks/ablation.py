"""The papers' units against LSTM cells, in short runs on EWT's labels alone.

python benchmarks/ablation.py DATA WORK
"""

import sys
from dataclasses import replace
from pathlib import Path

import torch
from midsentence.training.student import train_student

import midsentence
from midsentence.cli.progress import progress
from midsentence.decoding.model import NeuralModel
from midsentence.evaluation.figures import whole_figures
from midsentence.runtime.model_file import BUNDLED, read_model
from midsentence.training.data.plan import Source
from midsentence.training.export import export
from midsentence.training.loop import Schedule, share_cores
from midsentence.training.network.parser import Network, Settings
from midsentence.training.network.units import Units
from recipes.english.corpora.treebanks import read_ewt

EPOCHS = 2


class LstmCells(Units):
    """The same interface and state: the cell in place of the activity, and no velocity."""

    def __init__(self, width):
        super().__init__(width)
        self.from_below = torch.nn.Linear(width, 4 * width)
        self.output_weights = torch.nn.Linear(width, 4 * width, bias=False)
        del self.velocity_weights

    def step(self, below, state):
        state = self._advance(self.from_below(self.norm(below)), state)
        return state[1], state

    def forward(self, below):
        states = [[torch.zeros_like(below[0])] * 3]
        for drive in self.from_below(self.norm(below)).unbind():
            states.append(self._advance(drive, states[-1]))
        return torch.stack([state[1] for state in states[1:]])

    def _advance(self, drive, state):
        cell, output, unused = state
        write, keep, show, new = (drive + self.output_weights(output)).split([len(self.bias)] * 4, -1)
        cell = cell * (keep + 1).sigmoid() + write.sigmoid() * new.tanh()
        return [cell, show.sigmoid() * cell.tanh(), unused]


def main(data, work):
    train, held_out, lexicon = read_ewt(Path(data)), read_ewt(Path(data), "dev"), read_model(BUNDLED).lexicon
    lexicon = replace(lexicon, labels=replace(lexicon.labels, learned=("roles",)))
    for units in (Units, LstmCells):
        torch.manual_seed(0)
        network, checkpoint = Network(lexicon, Settings(), units), Path(work) / f"{units.__name__}.pt"
        with progress() as report:
            lessons = [Source(train, EPOCHS)], None, 4e-3, Schedule(500, hold=0.25)
            train_student("ablation", network, lexicon, *lessons, checkpoint, report, share_cores())
        parser = midsentence.Parser(NeuralModel(export(network, lexicon, train, {}, eight_bit=False)))
        figures = whole_figures(parser.model, held_out)
        print(f"{units.__name__}: role F1 {figures['role_f1']:.1f}, LAS {figures['las']:.1f}")


if __name__ == "__main__":
    main(*sys.argv[1:]) if len(sys.argv) == 3 else sys.exit(__doc__)
