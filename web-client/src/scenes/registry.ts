import { icons } from "../ui/icons";
import { lastCityLink } from "./city/last-link";
import type { SceneModule } from "./scene";

interface SceneRow {
  /** As in the server's `scene` message. */
  name: string;
  title: string;
  /** Without one it has no tile in the menu. */
  icon?: string;
  /** What the menu opens. */
  link: string;
  /** A scene without a module of its own has only the shell's controls. */
  load?: () => Promise<{ scene: SceneModule }>;
}

export const sceneRows: readonly SceneRow[] = [
  { name: "space", title: "Solar system", icon: icons.planet, link: "", load: () => import("./space/scene") },
  { name: "globe", title: "Globe", icon: icons.globe, link: "globe/earth", load: () => import("./globe/scene") },
  {
    name: "city",
    title: "Code city",
    icon: icons.city,
    get link(): string {
      return lastCityLink.value;
    },
    load: () => import("./city/scene"),
  },
  { name: "lineup", title: "Line-up", link: "lineup", load: () => import("./lineup/scene") },
];
