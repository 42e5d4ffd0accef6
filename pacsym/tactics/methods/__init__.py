"""The general methods, for a step that names no lemma or too few. docs/internals/tactics.md describes them.

Each takes a goal and a context, and leaves what remains to `context.prove`.
"""
