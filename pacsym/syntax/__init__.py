"""From text to syntax trees: lexers, one grammar, and places in the source.

Contract: text with two readings is refused, with `InputError`. Nothing here knows what a name means.
"""
