"""Word documents (.docx). python-docx leaves out tracked insertions and holds the whole tree in memory."""
