"""Generated sentences, labelled by rule."""
