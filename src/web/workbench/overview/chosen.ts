/** The files that were dropped, and how to read them. */
export const AS_FOUND = { map: "", indexBase: "", encoding: "", sheet: "" };
export type ReadAs = typeof AS_FOUND;

export interface Chosen {
  files: File[];
  readAs: ReadAs;
}

export function formOf({ files, readAs }: Chosen, more: object = {}): FormData {
  const given = Object.entries(readAs).filter(([, value]) => value.trim() !== "");
  const indexBase = /^[01]$/.test(readAs.indexBase) ? { indexBase: Number(readAs.indexBase) } : {};
  const form = new FormData();
  form.set("options", JSON.stringify({ ...Object.fromEntries(given), ...indexBase, ...more }));
  for (const file of files) form.append("file", file);
  return form;
}
