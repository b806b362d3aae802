import { giveUp, spend } from "./budget.js";

/** About 2,400 digits. */
const MAX_BITS = 8_000;
const WORD = 1n << 64n;

export function magnitude(value: bigint): bigint {
  return value < 0n ? -value : value;
}

export function bitsOf(value: bigint): number {
  return magnitude(value).toString(16).length * 4;
}

/** Pays for arithmetic on a number of this size, and gives up on one past the limit. */
export function payForBits(bits: number): void {
  if (bits > MAX_BITS) giveUp();
  spend(Math.ceil(bits / 16));
}

export function bounded(value: bigint): bigint {
  if (value >= WORD || value <= -WORD) payForBits(bitsOf(value));
  return value;
}

export function gcd(first: bigint, second: bigint): bigint {
  let [a, b] = [magnitude(first), magnitude(second)];
  while (b) {
    spend(1);
    [a, b] = [b, a % b];
  }
  return a;
}

export function lcm(a: bigint, b: bigint): bigint {
  return a && b ? bounded(magnitude(a * b) / gcd(a, b)) : 0n;
}

export function remainder(value: bigint, modulus: bigint): bigint {
  return modulus > 0n ? ((value % modulus) + modulus) % modulus : giveUp();
}

export function powerModulo(base: bigint, exponent: bigint, modulus: bigint): bigint {
  let result = remainder(1n, modulus);
  for (let square = remainder(base, modulus), rest = exponent; rest > 0n; rest >>= 1n) {
    spend(1);
    if (rest & 1n) result = bounded(result * square) % modulus;
    square = (square * square) % modulus;
  }
  return result;
}

export function factorial(n: bigint): bigint {
  if (n < 0n || n > 900n) giveUp();
  spend(Number(n));
  let result = 1n;
  for (let k = 2n; k <= n; k++) result *= k;
  return bounded(result);
}

export function binomial(n: bigint, k: bigint): bigint {
  if (n < 0n) giveUp();
  if (k < 0n || k > n) return 0n;
  let result = 1n;
  for (let taken = 1n; taken <= k && taken <= n - k; taken++) {
    spend(1);
    result = bounded((result * (n - taken + 1n)) / taken);
  }
  return result;
}

/** The prime factors of a positive integer, ascending and with repeats. */
export function primeFactors(value: bigint): number[] {
  if (value < 1n || value > Number.MAX_SAFE_INTEGER) giveUp();
  const factors: number[] = [];
  let rest = Number(value);
  for (let trial = 2; trial * trial <= rest; trial += trial === 2 ? 1 : 2) {
    if (trial % 16 === 1) spend(1);
    for (; rest % trial === 0; rest /= trial) factors.push(trial);
  }
  return rest > 1 ? [...factors, rest] : factors;
}

export function divisors(value: bigint): bigint[] {
  let found = new Set([1]);
  for (const prime of primeFactors(value)) {
    spend(found.size);
    found = new Set([...found].flatMap((divisor) => [divisor, divisor * prime]));
  }
  return [...found].sort((a, b) => a - b).map(BigInt);
}

/** The whole `degree`-th root of a non-negative integer, if it has one. */
export function wholeRoot(value: bigint, degree: bigint): bigint | undefined {
  if (value < 2n) return value;
  const bits = bitsOf(value);
  if (degree > bits) return undefined;
  let root = 1n << (BigInt(bits) / degree + 1n);
  for (;;) {
    payForBits(bits);
    const next = ((degree - 1n) * root + value / root ** (degree - 1n)) / degree;
    if (next >= root) return root ** degree === value ? root : undefined;
    root = next;
  }
}
