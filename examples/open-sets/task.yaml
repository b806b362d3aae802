# An illustration, not a transcript. The key records the planted step 11 and misses the slips in steps 3 and 7.
- id: open-sets
  problem: 'For each integer $n \ge 1$ let $f_n(x) = x^2 - 1/n$ on the real line, and let $S$ be the set of all $x$ with $f_n(x) < 2$ for every $n$. Is $S$ a non-empty open set with no largest element?'
  steps:
    - "For each $n$, write $U_n$ for the set of all real $x$ with $f_n(x) < 2$."
    - "Each $f_n$ is a polynomial."
    - "Every polynomial is uniformly continuous on the real line, so each $f_n$ is continuous."
    - 'The ray $(-\infty, 2)$ is open.'
    - "$U_n$ is the preimage of that ray under the continuous function $f_n$, so $U_n$ is open."
    - "By its definition, $S$ is the intersection of all the sets $U_n$."
    - "We have $f_n(0) = -1/n$, which is at most $-1$ for every $n$, so $f_n(0) < 2$ and $0$ lies in $S$."
    - "Since $1/(n+1) < 1/n$, we have $f_n(x) < f_{n+1}(x)$ for every $x$."
    - "So the sets are nested: $U_{n+1}$ is contained in $U_n$."
    - "By induction $U_n$ is contained in $U_1$ for every $n$, so the intersection of all the sets is contained in $U_1$."
    - 'By steps 5, 6 and 10, $S$, the intersection of the open sets $U_1, U_2, U_3, \ldots$, is open.'
    - "Every $x$ in $S$ lies in $U_1$, and so has $x^2 < 3$."
    - "Hence every $x$ in $S$ has $|x| < 2$, and $S$ is bounded."
    - "Since $S$ contains $0$ and is bounded, it has a least upper bound $b$."
    - "Suppose, for a contradiction, that $b$ lies in $S$."
    - "As $S$ is open, it then contains the interval $(b - r, b + r)$ for some $r > 0$."
    - "In that case $b + r/2$ lies in $S$ and is greater than $b$."
    - "That is impossible for an upper bound, so $b$ does not lie in $S$."
    - "A largest element of $S$ would be its least upper bound, so $S$ has none."
    - "Therefore $S$ is a non-empty open set with no largest element."
  verdict: FAULTY
  defects:
    - step: 11
      note: 'An intersection of infinitely many open sets need not be open. Here $S$ is $[-\sqrt{2}, \sqrt{2}]$.'
      repair: '$S$ is the closed interval $[-\sqrt{2}, \sqrt{2}]$, so the answer is no.'
