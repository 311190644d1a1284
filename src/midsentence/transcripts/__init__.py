"""Reads transcripts: a module for each format, `reading.py` to choose one, and `conversation.py` to parse them."""

JSON_FORMS = (
    *("json", "whisper", "vosk", "deepgram", "assemblyai", "aws", "google", "azure", "rev", "speechmatics"),
    *("elevenlabs", "youtube"),
)
FORMS = ("text", "srt", "vtt", "sbv", "table", "docx", "textgrid", "elan", "ctm", "chat", "conllu", *JSON_FORMS)
