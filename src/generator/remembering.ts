/** Spares a pure function from working out the same answer twice. After `most` answers it starts afresh. */
export function remembering<Input, Answer>(
  compute: (input: Input) => Answer,
  most = Number.POSITIVE_INFINITY,
): (input: Input) => Answer {
  const known = new Map<Input, Answer>();
  return (input) => {
    let answer = known.get(input);
    if (answer !== undefined) return answer;
    answer = compute(input);
    if (known.size >= most) known.clear();
    known.set(input, answer);
    return answer;
  };
}
