"""The parser of Jain (1989): typed slots in three noun blocks and two verb blocks, and a Structure level."""
