/** The rows of each group, in the order of first appearance. */
export function byGroup<Row extends { group: string }>(rows: readonly Row[]): [string, Row[]][] {
  const names = new Set(rows.map(({ group }) => group));
  return [...names].map((name) => [name, rows.filter(({ group }) => group === name)]);
}
