"""The labels that a model chooses from, and the layers that it has learned."""

from dataclasses import dataclass

from midsentence.errors import ModelError

NO_ROLE = "_"


@dataclass(frozen=True)
class Labels:
    pos: tuple[str, ...]
    deps: tuple[str, ...]
    roles: tuple[str, ...]  # the first is NO_ROLE
    # Of: roles, frames, animacy, disfluency, corrections, formatting, values, value_labels, slots, status, tense,
    # negated, mood, complete, end_of_turn, act, prompts, boundaries, next_words. The rest stay null in results.
    learned: tuple[str, ...]

    def require_next_words(self) -> None:
        if "next_words" not in self.learned:
            raise ModelError("this model has not learned to predict words")
