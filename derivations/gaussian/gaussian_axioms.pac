chapter "The Gaussian axioms"

-- `normal` is the standard Gaussian on the line. These two facts about it do not follow from the
-- other axioms, whose distributions could all be countably supported.

axiom normal_shift "The density of a shifted Gaussian"
  given a : real
  show density(map(normal, x -> x + a), normal, x -> exp(a * x - a^2 / 2))

axiom normal_symmetric "The Gaussian is symmetric"
  show map(normal, x -> -x) = normal
