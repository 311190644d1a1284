"""Makes the frame for each whole turn."""

from midsentence.integrations.pipecat.results import TurnFrame
from midsentence.integrations.user_turn import UserTurns


class WholeTurns:
    """A prompt serves only a user's first turn after it, or a second "yes" would accept an offer again."""

    def __init__(self, turns: UserTurns) -> None:
        self._turns = turns
        self._prompt: str | None = None
        self._answered_by: set[str] = set()

    def prompt(self, text: str) -> None:
        """Takes the bot's last words."""
        self._prompt, self._answered_by = text, set()

    def frames(self, user_id: str, text: str) -> list[TurnFrame]:
        """One frame, or none if there are no words."""
        if not text.strip():
            return []
        prompt = None if user_id in self._answered_by else self._prompt
        self._answered_by.add(user_id)
        return [TurnFrame(user_id=user_id, **self._turns.read(text, prompt)._asdict())]
