import pytest


@pytest.fixture
def read(english, tmp_path):
    """Saves a transcript, and gives its utterances."""

    def save_and_read(text, name="talk.txt", **options):
        (tmp_path / name).write_bytes(text if isinstance(text, bytes) else text.encode())
        return list(english.read(tmp_path / name, **options))

    return save_and_read


@pytest.fixture
def said(read):
    return lambda *given: [(u.speaker, u.text, u.start, u.end) for u in read(*given)]


@pytest.fixture
def words_by_speaker(read):
    def group(*given):
        utterances = read(*given)
        speakers = {utterance.speaker for utterance in utterances}
        return {speaker: " ".join(u.text for u in utterances if u.speaker == speaker) for speaker in speakers}

    return group
