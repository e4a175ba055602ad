/** The device's position, to a kilometre: finer would not show in the sky, and it ends up in links. */
export function locate(): Promise<string | undefined> {
  return new Promise((resolve) => {
    navigator.geolocation.getCurrentPosition(
      ({ coords }) => resolve(`${coords.latitude.toFixed(2)},${coords.longitude.toFixed(2)}`),
      () => resolve(undefined),
      { timeout: 15_000, maximumAge: 600_000 },
    );
  });
}
