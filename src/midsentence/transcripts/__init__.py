"""Reads transcripts: a module for each format, and `conversation.py` to parse what they hold."""

JSON_FORMS = ("json", "whisper", "vosk", "deepgram", "assemblyai")
FORMS = ("text", "srt", "vtt", "ctm", "chat", "conllu", *JSON_FORMS)
