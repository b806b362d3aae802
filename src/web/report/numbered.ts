/** Keys for a list that never reorders. */
export function numbered<Value>(values: Value[]): [number, Value][] {
  return values.map((value, index) => [index + 1, value]);
}
