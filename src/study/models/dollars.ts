/** To the cent, or to two figures below a dime: one call can cost far less than a cent. */
export function inDollars(amount: number): string {
  const decimals = amount > 0 && amount < 0.1 ? Math.min(8, 1 - Math.floor(Math.log10(amount))) : 2;
  return `$${amount.toFixed(decimals).replace(/(?<=\.\d\d\d*?)0+$/, "")}`;
}
