"""Plain text and Markdown, with or without speakers and times."""
