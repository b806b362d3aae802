/** Units that convert into each other, by dimension: each one's size, and its spellings in the singular. */
const MEASURES: Record<string, string> = {
  time: `1 second sec s,60 minute min,3600 hour hr h,86400 day,604800 week wk,2592000 month,31536000 year yr,
    315360000 decade,3153600000 century centurie`,
  money: "100 dollar $ usd buck,1 cent ¢ penny pennie,5 nickel,10 dime,25 quarter,100 euro",
  length: `1 mm millimeter,10 cm centimeter centimetre,1000 m meter metre,1000000 km kilometer kilometre,
    25.4 in inch inche,304.8 ft foot feet,914.4 yd yard,1609344 mi mile`,
  weight: "0.001 mg milligram,1 g gram,1000 kg kilogram kilo,28.35 oz ounce,453.6 lb pound,950000 ton tonne",
  volume: `1 ml milliliter millilitre,1000 l liter litre,237 cup,473 pint,946 quart,3785 gal gallon,4.93 tsp teaspoon,
    14.8 tbsp tablespoon`,
  speed: "1.609 mph,1 kph kmph",
  data: "1 kb,1e3 mb,1e6 gb,1e9 tb",
  angle: "1 degree,57.3 radian rad",
};

interface Unit {
  dimension: string;
  size: number;
}

const UNITS = new Map(
  Object.entries(MEASURES).flatMap(([dimension, units]) =>
    units.split(/,\s*/).flatMap((entry) => {
      const [size, ...spellings] = entry.split(" ");
      const unit: Unit = { dimension, size: Number(size) };
      return spellings.map((name) => [name, unit] as const);
    }),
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

/** The factors between any two of these words that are different units for one thing, such as hours and minutes. */
export function conversionsAmong(words: readonly string[]): number[] {
  const units = [...new Set(words.flatMap((word) => UNITS.get(singular(word)) ?? []))];
  return units.flatMap((from) =>
    units.filter((to) => to !== from && to.dimension === from.dimension).map((to) => from.size / to.size),
  );
}
