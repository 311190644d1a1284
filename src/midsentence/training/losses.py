"""The error of the heads' decisions, summed over words. Labels that are not known add nothing."""

from torch import Tensor
from torch.nn import functional

from midsentence.training.data.targets import IGNORE, Targets
from midsentence.training.network.heads import CLAUSE_PARTS, VALUE_LABEL_PARTS, Heads, padding_scores, summarise


def choice_loss(scores: Tensor, wanted: Tensor) -> Tensor:
    return functional.cross_entropy(scores.flatten(0, -2), wanted.flatten(), ignore_index=IGNORE, reduction="sum")


def yes_no_loss(scores: Tensor, wanted: Tensor) -> Tensor:
    scores, known = scores.reshape(wanted.shape), (wanted != IGNORE).float()
    return functional.binary_cross_entropy_with_logits(scores, wanted * known, known, reduction="sum")


def value_losses(tags: Tensor, labels: Tensor, wanted: Tensor) -> dict[str, Tensor]:
    """`wanted` [B, N, 4] holds each word's `value_targets`."""
    rejected, bounds, hints = labels.split(VALUE_LABEL_PARTS, -1)
    wanted_tag, wanted_rejected, wanted_bound, wanted_hint = wanted.unbind(-1)
    stance = yes_no_loss(rejected, wanted_rejected) + choice_loss(bounds, wanted_bound)
    return {"values": choice_loss(tags, wanted_tag), "value labels": 0.7 * (stance + choice_loss(hints, wanted_hint))}


def decision_losses(heads: Heads, states: Tensor, targets: Targets) -> tuple[dict[str, Tensor], Tensor]:
    """The weighted losses by name, and the sense vectors of the labelled predicates."""
    lengths, final, mood, act = targets.utterances.unbind(1)
    by_word = targets.words.long()
    pos, head, dep, disfluency, animate, early_role = by_word[..., :6].unbind(2)
    status, tense, negated = targets.predicates[:, 2:].unbind(1)
    words = heads.words(
        states, final[:, None, None].float(), targets.distances, padding_scores(lengths, states.shape[1])
    )
    verbs = heads.predicates(words, targets.predicates[:, :2], targets.distances)
    whole = heads.utterances(*summarise(states, lengths), targets.closing)
    statuses, tenses, negations = verbs.clauses.split(CLAUSE_PARTS, -1)
    expects = yes_no_loss(verbs.expects, targets.expects) + yes_no_loss(
        whole.early_expects, targets.probabilities[:, 2:]
    )
    losses = {
        "arcs": choice_loss(words.arcs, head),
        "deps": choice_loss(words.deps, dep),
        "pos": 0.5 * choice_loss(words.pos, pos),
        "roles": 1.5 * choice_loss(verbs.roles, targets.roles.long()),
        "disfluency": choice_loss(words.disfluency, disfluency) + yes_no_loss(words.suspicion, by_word[..., 10:]),
        "animacy": 0.3 * yes_no_loss(words.animate, animate),
        "early": 0.5 * choice_loss(words.early_roles, early_role) + 0.2 * expects,
        **value_losses(words.values, words.value_labels, by_word[..., 6:10]),
        "clauses": choice_loss(statuses, status) + 0.4 * choice_loss(tenses, tense) + yes_no_loss(negations, negated),
        "complete": 1.5 * yes_no_loss(whole.complete, targets.probabilities[:, 0]),
        "mood": 0.4 * choice_loss(whole.mood, mood),
        "turn": 2.0 * yes_no_loss(whole.turn[:, 0], targets.probabilities[:, 1]),
        "act": 1.5 * choice_loss(whole.turn[:, 1:], act),
    }
    return losses, verbs.senses[:, 0]
