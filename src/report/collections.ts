export function addTo<Name, Value>(lists: Map<Name, Value[]>, name: Name, value: Value): void {
  lists.getOrInsert(name, []).push(value);
}

export function sumOf<Element>(elements: readonly Element[], amount: (element: Element) => number): number {
  return elements.reduce((sum, element) => sum + amount(element), 0);
}

export const distinct = <Element>(elements: Element[]): Element[] => [...new Set(elements)];

/** Sorts as text in the order that its numbers have as numbers. */
export const readingOrderKey = (name: string): string => name.replace(/\d+/g, (digits) => digits.padStart(16, "0"));

/** r2 before r10, the same on every machine. */
export const inReadingOrder = (a: string, b: string): number =>
  a === b ? 0 : readingOrderKey(a) < readingOrderKey(b) ? -1 : 1;
