# An illustration, not a transcript. The key records the planted gap in step 3 and misses the false premise in step 2.
- id: gcd
  problem: Find the greatest common divisor of 84 and 30.
  steps:
    - 6 divides both 84 and 30.
    - 12 divides neither of them.
    - So no common divisor is greater than 6.
    - The greatest common divisor is therefore 6.
  verdict: FAULTY
  defects:
    - step: 3
      note: Ruling out 12 does not rule out the other candidates above 6, such as 10 or 15.
      repair: Every common divisor divides 3 × 30 - 84 = 6, so none is greater than 6.
