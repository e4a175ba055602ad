import type { JSX } from "preact";

import type { Fact } from "../../ui/widgets";

export interface Named {
  id: string;
  name: string;
}

export interface Summary extends Named {
  kind: string;
  building: boolean;
  external: boolean;
  district?: Named;
  metrics: { name: string; value: number | null }[];
}

export interface Source {
  file: string;
  line: number;
  /** Empty when the file names no repository that can be linked to. */
  url: string;
}

export const kindWords = ({ kind, external }: Pick<Summary, "kind" | "external">): string =>
  [external && "external", kind].filter(Boolean).join(" ");

export const metricFacts = ({ metrics }: Summary): Fact[] =>
  metrics.map(({ name, value }) => ({ label: name, value: value?.toLocaleString("en") ?? "unmeasured" }));

export function SourceLink({ source }: { source?: Source }): JSX.Element | null {
  if (!source) return null;
  const place = source.line ? `${source.file}:${source.line}` : source.file;
  return (
    <small class="city-source">
      {source.url ? (
        <a href={source.url} target="_blank" rel="noreferrer">
          {place}
        </a>
      ) : (
        place
      )}
    </small>
  );
}
