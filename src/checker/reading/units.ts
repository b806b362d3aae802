/** Units that convert into each other, by dimension. Each entry lists one unit's spellings, in the singular. */
const MEASURES: Record<string, string> = {
  time: "second sec s,minute min,hour hr h,day,week wk,month,year yr,decade,century centurie",
  money: "dollar $ usd buck,cent ¢ penny pennie,nickel,dime,quarter,euro",
  length:
    "mm millimeter,cm centimeter centimetre,m meter metre,km kilometer kilometre,in inch inche,ft foot feet,yd yard,mi mile",
  weight: "mg milligram,g gram,kg kilogram kilo,oz ounce,lb pound,ton tonne",
  volume: "ml milliliter millilitre,l liter litre,cup,pint,quart,gal gallon,tsp teaspoon,tbsp tablespoon",
  speed: "mph,kph kmph",
  data: "kb,mb,gb,tb",
  angle: "degree,radian rad",
};

const UNITS = new Map(
  Object.entries(MEASURES).flatMap(([dimension, units]) =>
    units
      .split(",")
      .flatMap((spellings, unit) => spellings.split(" ").map((name) => [name, { dimension, unit }] as const)),
  ),
);

/** Words that change the number before them. */
export const MULTIPLIER =
  /^(?:hundred|thousand|[mb]illion|trillion|dozen|score|percent|lakh|crore|k|tenth|hundredth|third|fourth|fifth|sixth|eighth|halve|ten|one|factorial|pi)s?$/i;

export function singular(word: string): string {
  return word.toLowerCase().replace(/(?<=..)s$/, "");
}

export function isMeasure(word: string): boolean {
  return UNITS.has(singular(word));
}

/** Whether two of these words are different units for one thing, such as hours and minutes. */
export function mixesUnits(words: readonly string[]): boolean {
  const seen = new Map<string, number>();
  for (const word of words) {
    const measure = UNITS.get(singular(word));
    if (!measure) continue;
    if ((seen.get(measure.dimension) ?? measure.unit) !== measure.unit) return true;
    seen.set(measure.dimension, measure.unit);
  }
  return false;
}
