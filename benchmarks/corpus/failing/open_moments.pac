# True: Lyapunov's inequality.
lemma lyapunov
  given D : dist X, f : X -> [1, 2]
  show (E[x ~ D] f(x)^3)^5 <= (E[x ~ D] f(x)^5)^3
