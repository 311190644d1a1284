"""The formats of linguists and of speech research: CHAT, CoNLL-U, CTM, ELAN and TextGrid."""
