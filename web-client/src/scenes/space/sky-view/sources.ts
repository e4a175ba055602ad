import type { Quaternion } from "../../../stream/messages";
import { enuFromDevice, enuFromEye, northFromHeading } from "./orientation";
import { product } from "./turns";

/** Something that knows how the screen is held. */
export interface PoseSource {
  /** Calibrations are kept under it. */
  name: string;
  /** Reports east-north-up from the eye at each change, until the function that it returns is called. */
  listen(report: (pose: Quaternion) => void): () => void;
}

export function screenAngleDeg(): number {
  // An iPad counts screen.orientation from landscape, but this and its sensors from portrait.
  const { orientation: withSensors } = window as { orientation?: number };
  return ((withSensors ?? (screen as Partial<Screen>).orientation?.angle ?? 0) + 360) % 360;
}

function orientationSource(name: string, type: string): PoseSource {
  return {
    name,
    listen(report) {
      let north: Quaternion | undefined;
      const read = (event: Event): void => {
        const {
          alpha,
          beta,
          gamma,
          absolute,
          webkitCompassHeading: heading = -1,
        } = event as DeviceOrientationEvent & {
          webkitCompassHeading?: number;
        };
        if (alpha === null || beta === null || gamma === null) return;
        const device = enuFromDevice({ alpha, beta, gamma });
        if (!absolute && heading >= 0) north = northFromHeading(device, heading, north);
        if (absolute || north) report(enuFromEye(north ? product(north, device) : device, screenAngleDeg()));
      };
      addEventListener(type, read);
      return () => removeEventListener(type, read);
    },
  };
}

const noSource: PoseSource = { name: "none", listen: () => () => undefined };

export function bestSource(): PoseSource {
  if (typeof DeviceOrientationEvent === "undefined") return noSource;
  return "ondeviceorientationabsolute" in window
    ? orientationSource("absolute", "deviceorientationabsolute")
    : orientationSource("compass", "deviceorientation");
}
