"""Cleaned subtitles, as SRT or WebVTT.

`rows` reads the words off the parse, `timing` gives each its time, `layout` divides them into cues and lines at the
edges that `breaks` prefers, and `writing` orders the cues and spells them in either format.
"""
