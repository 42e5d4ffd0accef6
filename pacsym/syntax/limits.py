"""How large an input may be. All of these are far above what a paper needs."""

import sys

MAX_FILE_BYTES = 2_000_000
MAX_LINES = 10_000  # of a .pac file
MAX_LINE_CHARACTERS = 10_000
MAX_NESTING = 150  # of a formula's tree, of blocks, and of files that use files
MAX_DEPTH = 300  # of a term, through its abbreviations and definitions
MAX_ITEMS = 200  # hypotheses and abbreviations of one statement, and links of one chain
MAX_DIGITS = 1_000  # in a literal, and the size of its decimal exponent
MAX_LITERAL_POWER = 64  # above it, `x^k` stays a power and is not multiplied out
MAX_TERM_SIZE = 200_000  # nodes, with every abbreviation written out
MAX_UNFOLDING = 10_000  # different subterms of one formula, with every definition written out
MAX_CONDITIONS = 500  # under which one term has a value
MAX_EXPANSION = 200_000  # characters and commands that one call of a LaTeX macro may give, on its way too
MAX_PAPER = 5_000_000  # the same for a whole paper, with the files that it takes in

# Terms are walked by recursion, and those within the limits go deeper than Python allows by default.
sys.setrecursionlimit(max(sys.getrecursionlimit(), 10_000))
