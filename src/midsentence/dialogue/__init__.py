"""What an utterance owes to the talk around it: where it was said, who is meant, and what is later taken back."""
