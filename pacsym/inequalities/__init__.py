"""Settles single real inequalities: `pacsym.prove` and `pacsym.sharpen`.

Contract: `proved` and `vacuous` need kernel theorems that state the right thing from the
assumptions alone (obligations.py), and that rest only on axioms and on lemmas that verify
(library.py). `refuted` and `undefined` need a confirmed point. All else is `unknown`.
"""
