import { icons } from "../../ui/icons";

interface Kind {
  words: string;
  icon: string;
  /** What `go` does to it. */
  go: string;
}

const kinds: Record<string, Kind> = {
  star: { words: "Star", icon: icons.star, go: "Fly there" },
  planet: { words: "Planet", icon: icons.planet, go: "Fly there" },
  moon: { words: "Moon", icon: icons.moon, go: "Fly there" },
  satellite: { words: "Satellite", icon: icons.planet, go: "Show its orbit" },
  place: { words: "Place", icon: icons.place, go: "Land there" },
  constellation: { words: "Constellation", icon: icons.figure, go: "Show it" },
  event: { words: "Event", icon: icons.calendar, go: "Show it" },
  "meteor shower": { words: "Meteor shower", icon: icons.star, go: "Show it" },
  galaxy: { words: "Galaxy", icon: icons.galaxy, go: "Fly there" },
  galaxies: { words: "Cluster of galaxies", icon: icons.galaxy, go: "Fly there" },
  nebula: { words: "Nebula", icon: icons.nebula, go: "Fly there" },
  cluster: { words: "Star cluster", icon: icons.cluster, go: "Fly there" },
  "black-hole": { words: "Black hole", icon: icons.galaxy, go: "Fly there" },
};

/** Other kinds, such as "comet", go by their own name. */
export function kindOf(name: string): Kind {
  const words = name.charAt(0).toUpperCase() + name.slice(1).replace(/[-_]/g, " ");
  return kinds[name] ?? { words, icon: icons.planet, go: "Fly there" };
}

/** Whether it takes a telescope's field to see what it is. */
export function isDeepSky({ id, kind }: { id: string; kind: string }): boolean {
  return id !== "milkyway" && ["galaxy", "galaxies", "nebula", "cluster", "black-hole"].includes(kind);
}
