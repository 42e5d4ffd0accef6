"""`pacsym compare`: which bound is tighter, and where."""
