"""The network formalism of Jain (1989), section 3: units that decay and sense velocity, gates, and their learning."""

from midsentence.papers.formalism.learning import Episode, Schedule, gradient, train
from midsentence.papers.formalism.network import Network
from midsentence.papers.formalism.units import Connection, Floats, Signal, State, Trace, Units

__all__ = [
    "Connection",
    "Episode",
    "Floats",
    "Network",
    "Schedule",
    "Signal",
    "State",
    "Trace",
    "Units",
    "gradient",
    "train",
]
