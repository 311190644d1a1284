"""The errors that bad input can cause. Each message is one line that names the cause."""

from collections.abc import Iterator
from contextlib import contextmanager


class MidsentenceError(Exception):
    """The base of every error below."""


class InputError(MidsentenceError, ValueError):
    """Text, a file or an argument that cannot be used."""


class ModelError(MidsentenceError, ValueError):
    """A model that is missing, damaged or too new, or that has not learned what was asked of it."""


class RevokeError(MidsentenceError, ValueError):
    """An attempt to take back words that are finished or were never heard."""


class WorkerError(MidsentenceError, RuntimeError):
    """A process or a Dask cluster that was lost in the middle of the work."""


class MissingExtraError(MidsentenceError, ImportError):
    """An optional dependency that is not installed."""


@contextmanager
def needs_extra(extra: str) -> Iterator[None]:
    """Turn a failed import inside the block into the command that installs it."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise MissingExtraError(
            f"this needs {error.name}: run pip install '.[{extra}]' in a checkout of midsentence"
        ) from error
