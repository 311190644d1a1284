"""The 1990 Phrase level: ten blocks of four positional slots, whose gates share their weights."""

from midsentence.papers.buffers import Buffers
from midsentence.papers.formalism import Connection, Units
from midsentence.papers.lexicon import FeatureLexicon

BLOCKS, SLOTS = 10, 4
HIDDEN = 16  # in each block


def build_phrase_level(lexicon: FeatureLexicon, *, seed: int, shared: bool) -> Buffers:
    """Build the Word and Phrase levels.

    Each block also sees its neighbours, because blocks with the same weights and inputs would all act alike.
    """
    buffers = Buffers(lexicon, ["word"] * BLOCKS * SLOTS, seed)
    network = buffers.network
    gates, contents = buffers.gates.split(BLOCKS), buffers.contents.split(BLOCKS)
    first_block_flag = network.group(1, bias=10)
    hidden = [network.group(HIDDEN, learn_bias=not shared or block == 0) for block in range(BLOCKS)]
    leaders: dict[str, Connection] = {}

    def connect(name: str, source: Units, target: Units) -> None:
        if shared and name in leaders:
            network.slave(source, target, leaders[name])
        else:
            leaders[name] = network.learn(source, target)

    for block in range(BLOCKS):
        connect("word", buffers.features, hidden[block])
        connect("own slots", contents[block], hidden[block])
        connect("own gates", gates[block], hidden[block])
        connect("gating", hidden[block], gates[block])
        if block == 0:
            connect("first block", first_block_flag, hidden[block])
        else:
            connect("previous slots", contents[block - 1], hidden[block])
            connect("previous gates", gates[block - 1], hidden[block])
        if block + 1 < BLOCKS:
            connect("next block's first slot", buffers.slots[(block + 1) * SLOTS], hidden[block])
        if shared:
            network.slave_units(hidden[block], hidden[0])
            network.slave_units(gates[block], gates[0])
    return buffers
