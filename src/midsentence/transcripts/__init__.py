"""Reads transcripts: a subpackage for each kind of file, and `reading.py` to choose among them."""

JSON_FORMS = (
    *("json", "whisper", "vosk", "deepgram", "assemblyai", "aws", "google", "azure", "rev", "speechmatics"),
    *("elevenlabs", "youtube"),
)
FORMS = ("text", "srt", "vtt", "sbv", "table", "docx", "textgrid", "elan", "ctm", "chat", "conllu", *JSON_FORMS)
