"""Takes the fixed vectors, and an encoder's first weights, from a small pretrained BERT."""

import numpy as np
import torch
from numpy.typing import NDArray
from transformers import AutoModel, AutoTokenizer

from midsentence.engine.lexicon import Lexicon
from midsentence.training.data.lexicon import compress_table
from midsentence.training.distillation.encoder import Pretrained
from midsentence.training.network.encoder import Encoder, word_vectors

_LAYER_NAMES = {
    "attended": "attention.output.dense",
    "attention_norm": "attention.output.LayerNorm",
    "widen": "intermediate.dense",
    "narrow": "output.dense",
    "mixing_norm": "output.LayerNorm",
}


def fixed_vectors(pretrained: Pretrained) -> tuple[list[str], NDArray[np.int8]]:
    """The word pieces, and a vector for each."""
    rows = AutoTokenizer.from_pretrained(pretrained.name, revision=pretrained.revision).get_vocab()
    table = AutoModel.from_pretrained(pretrained.name, revision=pretrained.revision).get_input_embeddings().weight
    return compress_table(sorted(rows, key=rows.__getitem__), table.detach())


@torch.no_grad()
def load_pretrained(network: Encoder, pretrained: Pretrained, lexicon: Lexicon) -> None:
    """Give `network` the first layers of a BERT that has its width and the lexicon's word pieces."""
    model = AutoModel.from_pretrained(pretrained.name, revision=pretrained.revision, dtype=torch.float32)
    rows = AutoTokenizer.from_pretrained(pretrained.name, revision=pretrained.revision).get_vocab()
    source = model.state_dict()
    for number, layer in enumerate(network.layers):
        prefix = f"encoder.layer.{number}"
        for part in ("weight", "bias"):
            joined = torch.cat([source[f"{prefix}.attention.self.{name}.{part}"] for name in ("query", "key", "value")])
            layer.get_parameter(f"query_key_value.{part}").copy_(joined)
            for ours, theirs in _LAYER_NAMES.items():
                layer.get_parameter(f"{ours}.{part}").copy_(source[f"{prefix}.{theirs}.{part}"])
    network.norm.load_state_dict(model.embeddings.LayerNorm.state_dict())
    positions = model.embeddings.position_embeddings.weight[: len(network.positions)]
    network.positions.copy_(positions + model.embeddings.token_type_embeddings.weight[0])
    table = model.get_input_embeddings().weight
    network.ends.copy_(table[[rows["[CLS]"], rows["[SEP]"]]])
    # The least-squares way back from the compressed vectors to the encoder's own.
    compressed = word_vectors(torch.from_numpy(lexicon.vectors.copy()).unsqueeze(1))
    compressed = torch.nn.functional.pad(compressed, (0, 1), value=1.0)
    wanted = table[[rows[piece] for piece in lexicon.vocabulary.pieces]]
    solution = torch.linalg.solve(compressed.T @ compressed + torch.eye(compressed.shape[1]), compressed.T @ wanted)
    network.vectors.weight.copy_(solution[:-1].T)
    network.vectors.bias.copy_(solution[-1])
