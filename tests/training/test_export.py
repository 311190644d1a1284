import numpy as np
import pytest
from sentences import SENTENCES

from midsentence.engine.cues import CLOSING_CUES
from midsentence.engine.distances import distance_classes, neighbours
from midsentence.engine.features import features_of
from midsentence.engine.graphs import Graphs
from midsentence.engine.model_file import BUNDLED, read_model
from midsentence.engine.vocabulary import PIECES

torch = pytest.importorskip("torch")

from midsentence.training.export import export  # noqa: E402
from midsentence.training.network.units import Units  # noqa: E402
from midsentence.training.restoring import restore_parsing_network  # noqa: E402


@pytest.fixture(scope="module")
def bundled():
    return read_model(BUNDLED)


@pytest.fixture(scope="module")
def trained(bundled):
    return restore_parsing_network(bundled, bundled.lexicon).eval().requires_grad_(False)


def both(trained, exported, lexicon, text):
    """Boundary scores, head probabilities and the first word's role probabilities: trained, then exported."""
    words = list(features_of(lexicon.splitter.tokens(text), 0, None, lexicon.vocabulary))
    rows, cues = np.array([[word.rows] for word in words]), np.array([[word.cues] for word in words], np.float32)
    distances, near = (torch.from_numpy(table(len(words))) for table in (distance_classes, neighbours))
    inputs = lexicon.vectors[rows[..., :PIECES]], rows[..., PIECES:], cues, exported.no_context
    _, buffers, gaps = trained(*map(torch.tensor, inputs))
    scores = trained.heads.words(trained.reviser(buffers.transpose(0, 1), distances, near), torch.ones(1), distances)
    first = torch.zeros(1, 2, dtype=torch.long)
    roles = trained.heads.predicates(scores, first, distances).roles.softmax(-1)[0]

    state, steps = exported.rest(1), []
    for row, cue in zip(rows, cues, strict=True):
        state, *outputs = exported.step(row, cue, exported.no_context, state)
        steps.append(outputs)
    decisions = exported.revise(np.stack([buffer for buffer, _ in steps], 1), [(0.0,) * CLOSING_CUES], final=True)
    exported_gaps = torch.tensor(np.stack([gap for _, gap in steps]))
    return (
        (gaps.sigmoid(), scores.arcs.softmax(-1), roles),
        (exported_gaps.sigmoid(), torch.tensor(decisions.arcs).softmax(-1), torch.tensor(decisions.roles[0])),
    )


def test_the_exported_network_computes_what_the_trained_one_does(bundled, trained):
    exported = Graphs(export(trained, bundled.lexicon, [], {}, eight_bit=False))
    for text in SENTENCES:
        torch.testing.assert_close(*both(trained, exported, bundled.lexicon, text), atol=1e-3, rtol=0)


def test_the_bundled_eight_bit_network_stays_close_to_its_weights(bundled, trained):
    exported = Graphs(bundled)
    for text in SENTENCES:
        for wanted, found in zip(*both(trained, exported, bundled.lexicon, text), strict=True):
            assert (wanted - found).abs().max() < 0.2
            assert (wanted - found).abs().mean() < 0.01


def test_a_closed_gate_holds_activity_and_an_open_one_lets_it_decay():
    units = Units(4).requires_grad_(False)
    for weight in (units.from_below.weight, units.output_weights.weight, units.velocity_weights.weight):
        weight.zero_()
    state = [torch.ones(1, 4), torch.zeros(1, 4), torch.zeros(1, 4)]
    for gate, activity in ((-50.0, torch.ones(4)), (50.0, units.decay.sigmoid())):
        units.from_below.bias[:] = torch.tensor([0.0, gate, 0.0]).repeat_interleave(4)
        torch.testing.assert_close(units.step(torch.zeros(1, 4), state)[1][0][0], activity)


def test_whole_passages_give_the_gradients_of_single_steps():
    torch.manual_seed(0)
    units, below = Units(6).double().eval(), torch.randn(5, 2, 6, dtype=torch.double)
    state, outputs = [torch.zeros_like(below[0])] * 3, []
    for word in below:
        output, state = units.step(word, state)
        outputs.append(output)
    wanted, found = (
        torch.autograd.grad((y**2).sum(), units.parameters()) for y in (torch.stack(outputs), units(below))
    )
    torch.testing.assert_close(found, wanted)
