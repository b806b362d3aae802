/** Exact inference for a sample drawn without replacement. */

export interface Sample {
  population: number;
  drawn: number;
  /** How many of the drawn are marked. */
  found: number;
}

/** The chance of finding at most `found`, when `marked` of the population are marked. */
export function hypergeometricCdf({ population, drawn, found }: Sample, marked: number): number {
  const [least, most] = [Math.max(0, drawn + marked - population), Math.min(drawn, marked)];
  if (found < least) return 0;
  if (found >= most) return 1;
  // Weights relative to the mode's cannot overflow.
  const mode = Math.floor(((drawn + 1) * (marked + 1)) / (population + 2));
  const nextOverThis = (count: number): number =>
    ((marked - count) * (drawn - count)) / ((count + 1) * (population - marked - drawn + count + 1));
  let [below, above] = [0, 0];
  const add = (count: number, weight: number): void => {
    if (count <= found) below += weight;
    else above += weight;
  };
  for (let count = mode, weight = 1; count <= most && weight > 0; weight *= nextOverThis(count++)) add(count, weight);
  for (let count = mode - 1, weight = 1; count >= least && weight > 0; count--) {
    weight /= nextOverThis(count);
    add(count, weight);
  }
  return below / (below + above);
}

/** The most marked items under which so few would still be found with a chance above `tail`. */
export function mostMarked(sample: Sample, tail: number): number {
  let [low, high] = [sample.found, sample.population - sample.drawn + sample.found];
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if (hypergeometricCdf(sample, middle) > tail) low = middle;
    else high = middle - 1;
  }
  return low;
}

export function fewestMarked(sample: Sample, tail: number): number {
  return sample.population - mostMarked({ ...sample, found: sample.drawn - sample.found }, tail);
}
