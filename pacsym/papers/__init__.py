"""From a LaTeX document to results: one for each proof, with a step for each link of its displays.

Contract: nothing is run through TeX. What cannot be read costs only its own link. A link that may depend on
anything but the declarations in force is never a step that can be refuted.
"""
