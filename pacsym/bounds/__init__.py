"""Evaluates, audits and compares PAC-Bayes bounds. docs/manual/bounds.md is the manual.

Contract: no formula of a bound is written here. Each is read from the kernel term of a statement
(statements.py), and is used only if that statement is proved (catalog.py). Floats (screening.py)
only suggest: every number that is printed, and every `refuted`, rests on Arb (enclosures.py), and
every `proved` on the kernel's check of a generated `.pac` text (derivations.py).
"""
