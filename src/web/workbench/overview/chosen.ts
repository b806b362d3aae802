/** The files that were dropped, and how to read them. */
export const AS_FOUND = { map: "", indexBase: "", encoding: "", sheet: "" };
export type Reading = typeof AS_FOUND;

export interface Chosen {
  files: File[];
  reading: Reading;
}

export function formOf({ files, reading }: Chosen, more: object = {}): FormData {
  const given = Object.entries(reading).filter(([, value]) => value.trim() !== "");
  const indexBase = /^[01]$/.test(reading.indexBase) ? { indexBase: Number(reading.indexBase) } : {};
  const form = new FormData();
  form.set("options", JSON.stringify({ ...Object.fromEntries(given), ...indexBase, ...more }));
  for (const file of files) form.append("file", file);
  return form;
}
