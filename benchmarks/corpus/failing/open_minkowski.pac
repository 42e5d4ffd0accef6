# True: Minkowski's inequality for cubes.
lemma minkowski
  given D : dist X, f, g : X -> [1, 2]
  show (E[x ~ D] (f(x) + g(x))^3)^(1/3) <= (E[x ~ D] f(x)^3)^(1/3) + (E[x ~ D] g(x)^3)^(1/3)
