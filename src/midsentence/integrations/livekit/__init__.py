"""For LiveKit Agents: a turn detector that reads the user's words, and a reader of each whole turn."""

from midsentence.errors import needs_extra

with needs_extra("livekit"):
    from midsentence.integrations.livekit.turn_detector import TurnDetector
    from midsentence.integrations.livekit.turn_reader import TurnReader

from midsentence.integrations.user_turn import UserTurn

__all__ = ["TurnDetector", "TurnReader", "UserTurn"]
