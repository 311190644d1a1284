"""Questions of a folder of transcripts: `find` lists clauses, and `stats` says what was read."""

from midsentence.questions.finding import Finding, find
from midsentence.questions.statistics import SpeakerStats, stats

__all__ = ["Finding", "SpeakerStats", "find", "stats"]
