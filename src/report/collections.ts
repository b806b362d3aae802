/** The value under a key of a map, made when first asked for. */
export function entryOf<Name, Value>(map: Map<Name, Value>, name: Name, make: () => Value): Value {
  let value = map.get(name);
  if (value === undefined) {
    value = make();
    map.set(name, value);
  }
  return value;
}

export function sumOf<Element>(elements: readonly Element[], amount: (element: Element) => number): number {
  return elements.reduce((sum, element) => sum + amount(element), 0);
}

export const distinct = <Element>(elements: Element[]): Element[] => [...new Set(elements)];
