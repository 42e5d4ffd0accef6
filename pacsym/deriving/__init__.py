"""Finds closed forms and whole theorems. docs/manual/sympy.md is the manual.

Contract: SymPy proposes (proposals.py), and a search for counterexamples weeds out. What is left is written
as a `.pac` text, and is shown only once that very text is proved (drafts.py).
"""
