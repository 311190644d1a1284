"""The parser of Jain and Waibel (1990): ten slaved phrase blocks, mapped into up to three labelled clauses."""
