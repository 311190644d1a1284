"""A network in the papers' formalism that does not parse: it watches cards go by, and keeps the highest.

A symbol buffer holds one card. Its gate learns to open only for a card that is no lower than the one held.
Nothing tells the network the order of the cards, and it is tested on longer deals than it was taught.
"""

import numpy as np

from midsentence.papers.formalism import Episode, Network, Schedule, Signal, train

CARDS = ("8", "9", "10", "jack", "queen", "king", "ace")
STEPS, SHOWN, GATE_DELAY = 12, 7, 2  # a card is shown for 7 of its 12 steps, and takes 2 to reach the gate

network = Network(seed=0)
shown = network.inputs(len(CARDS))
face = network.group(len(CARDS), bias=-6, decay=0.5)  # a lingering copy, which waits for the gate to open
gate = network.group(1, bias=-3, decay=0.2, learn_bias=True)
held = network.buffer(face, gate, weight=5, bias=-5, decay=0.6)
hidden = network.group(12, learn_bias=True, learn_decay=True)
network.connect(shown, face, 9)
for source, target in ((shown, hidden), (held, hidden), (gate, hidden), (hidden, gate)):
    network.learn(source, target)


def show(deal: np.ndarray) -> Signal:
    values = np.zeros((len(deal), STEPS, len(CARDS)))
    values[np.arange(len(deal)), :SHOWN, deal] = 1
    return Signal(shown, values.reshape(-1, len(CARDS)))


def lesson(deal: np.ndarray) -> Episode:
    wanted = np.zeros((len(deal), STEPS))
    wanted[deal == np.maximum.accumulate(deal), GATE_DELAY : GATE_DELAY + SHOWN] = 1
    return Episode(targets=Signal(gate, wanted.reshape(-1, 1)), clamp=show(deal))


def kept_card(deal: np.ndarray) -> int:
    return int(network.run(clamp=show(deal)).output(held)[-1].argmax())


def report(when: str, deals: np.ndarray) -> None:
    print(
        f"{when}: keeps the highest card in {np.mean([kept_card(deal) == deal.max() for deal in deals]):.0%} of deals"
    )


random = np.random.default_rng(0)
lessons = [lesson(deal) for deal in random.integers(len(CARDS), size=(150, 4))]
longer_deals = random.integers(len(CARDS), size=(200, 8))

report("untrained", longer_deals)
errors = list(train(network, lessons, Schedule(epochs=40)))
print(f"error: {errors[0]:.2f} in the first epoch, {errors[-1]:.2f} in the last")
report("trained", longer_deals)
print(*(CARDS[card] for card in longer_deals[0]), "->", CARDS[kept_card(longer_deals[0])])
