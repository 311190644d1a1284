"""For Pipecat pipelines: a processor that parses transcriptions, and a strategy that ends turns by their words."""

from midsentence.errors import needs_extra

with needs_extra("pipecat"):
    from midsentence.integrations.pipecat.parsing import ParseProcessor
    from midsentence.integrations.pipecat.results import ParseFrame, TurnFrame
    from midsentence.integrations.pipecat.turns import CompleteUtteranceStopStrategy

__all__ = ["CompleteUtteranceStopStrategy", "ParseFrame", "ParseProcessor", "TurnFrame"]
