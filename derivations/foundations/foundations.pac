chapter "Foundations"

-- Every file outside the library sees these chapters without asking.

use markov, divergence, independence, processes, concentration
