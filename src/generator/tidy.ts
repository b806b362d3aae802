/** Writes what a template leaves behind as a mathematician would: `1x + -3` becomes `x − 3`. */
export function tidy(template: string): string {
  return withShortPowers(withoutIdentities(withSigns(template))).replace(/(?<=[=≡→] )(\S+) [=≡] \1(?= \(mod|$)/, "$1"); // y = 7 = 7
}

function withSigns(text: string): string {
  if (!text.includes("-")) return text;
  return text
    .replaceAll("+ -", "− ")
    .replaceAll("− -", "+ ")
    .replace(/-(?=\d)/g, "−");
}

function withoutIdentities(text: string): string {
  return text
    .replace(/ [+−] 0(?![\d/])[a-z]?/g, "") // + 0, + 0x
    .replace(/(?<![\d^])1(?=[a-z(])/g, "") // 1x, 1(x + 2)
    .replace(/\(([a-z][ₙₖ]?|\d+(?=\)\/))\)/g, "$1"); // (x), (7)/
}

function withShortPowers(text: string): string {
  if (!text.includes("^")) return text;
  return text
    .replace(/\^1(?!\d)/g, "")
    .replace(/\^2(?!\d)/g, "²")
    .replace(/\^3(?!\d)/g, "³");
}
