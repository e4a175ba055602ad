// A figure is { name, value, unit } with an optional budget: `least` or `most`, and `aim`.
import { median } from "./measure.js";

const meets = ({ value, least, most }, bound) =>
  least === undefined ? value <= (bound ?? most) : value >= (bound ?? least);
const hasBudget = ({ least, most }) => least !== undefined || most !== undefined;
const written = (value, unit) => `${Number(value.toPrecision(3))} ${unit}`.trim();

export const isMissed = (figure) => hasBudget(figure) && !meets(figure);

/** One figure for each name, with the median of its runs. */
export function medians(runs) {
  return runs[0].map((figure, index) => {
    const values = runs.map((figures) => figures[index].value);
    return { ...figure, value: median(values), values };
  });
}

function verdict(figure) {
  if (!hasBudget(figure)) return "";
  if (isMissed(figure)) return "MISSED";
  return figure.aim !== undefined && meets(figure, figure.aim) ? "met, aim too" : "met";
}

/** As Markdown. */
export function table(figures) {
  const rows = figures.map((figure) => {
    const { name, value, values, unit, least, most, aim } = figure;
    return [
      name,
      written(value, unit),
      values?.length > 1 ? values.map((each) => written(each, "")).join(", ") : "",
      hasBudget(figure) ? `${least === undefined ? "≤" : "≥"} ${least ?? most}` : "",
      String(aim ?? ""),
      verdict(figure),
    ];
  });
  const heading = ["Measure", "Figure", "Runs", "Budget", "Aim", "Result"];
  const widths = heading.map((_, column) => Math.max(...[heading, ...rows].map((row) => row[column].length)));
  const line = (row) => `| ${row.map((cell, column) => cell.padEnd(widths[column])).join(" | ")} |`;
  return [heading, widths.map((width) => "-".repeat(width)), ...rows].map(line).join("\n");
}
