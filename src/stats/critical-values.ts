/** The 97.5th percentiles that 95% intervals use. A library of distributions would add 700 kB to every start. */

export const Z = 1.959963984540054;

/** Student's t for 1 to 4 degrees of freedom, where the series is too rough. */
const FEW = [12.7062047362, 4.30265272975, 3.18244630528, 2.7764451052];

/** Abramowitz and Stegun 26.7.5: the coefficients of 1/freedom, its square, and so on. */
const SERIES = [
  (Z ** 3 + Z) / 4,
  (5 * Z ** 5 + 16 * Z ** 3 + 3 * Z) / 96,
  (3 * Z ** 7 + 19 * Z ** 5 + 17 * Z ** 3 - 15 * Z) / 384,
  (79 * Z ** 9 + 776 * Z ** 7 + 1482 * Z ** 5 - 1920 * Z ** 3 - 945 * Z) / 92160,
];

export function tCritical(freedom: number): number {
  return FEW[freedom - 1] ?? SERIES.reduce((sum, coefficient, index) => sum + coefficient / freedom ** (index + 1), Z);
}
