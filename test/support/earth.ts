// Vectors and WGS 84 for the test oracle, which shares no code with src.

export const C = 299_792_458;
const A = 6_378_137;
const E2 = 6.69437999014132e-3;
export const DEGREE = Math.PI / 180;

export const plus = (a, b, k = 1) => [a[0] + k * b[0], a[1] + k * b[1], a[2] + k * b[2]];
export const inner = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
export const apart = (a, b) => Math.sqrt(inner(plus(a, b, -1), plus(a, b, -1)));

export function ecefOf([latDeg, lonDeg, heightM]) {
  const [lat, lon] = [latDeg * DEGREE, lonDeg * DEGREE];
  const n = A / Math.sqrt(1 - E2 * Math.sin(lat) ** 2);
  const fromAxisM = (n + heightM) * Math.cos(lat);
  return [fromAxisM * Math.cos(lon), fromAxisM * Math.sin(lon), (n * (1 - E2) + heightM) * Math.sin(lat)];
}

/** By fixed-point iteration, which gains two digits a round. */
export function placeOf([x, y, z]) {
  const p = Math.hypot(x, y);
  const root = (lat) => Math.sqrt(1 - E2 * Math.sin(lat) ** 2);
  let lat = Math.atan2(z, p);
  for (let round = 0; round < 10; round++) lat = Math.atan2(z + (E2 * A * Math.sin(lat)) / root(lat), p);
  return [lat / DEGREE, Math.atan2(y, x) / DEGREE, p * Math.cos(lat) + z * Math.sin(lat) - A * root(lat)];
}

/** The east, north, up frame at `[latDeg, lonDeg, heightM]`. */
export function frameAt(place) {
  const [lat, lon] = [place[0] * DEGREE, place[1] * DEGREE];
  const east = [-Math.sin(lon), Math.cos(lon), 0];
  const north = [-Math.sin(lat) * Math.cos(lon), -Math.sin(lat) * Math.sin(lon), Math.cos(lat)];
  const up = [Math.cos(lat) * Math.cos(lon), Math.cos(lat) * Math.sin(lon), Math.sin(lat)];
  const origin = ecefOf(place);
  const direction = ([e, n, u = 0]) => plus(plus(plus([0, 0, 0], east, e), north, n), up, u);
  const point = (enuM) => plus(origin, direction(enuM));
  const n = A / Math.sqrt(1 - E2 * Math.sin(lat) ** 2);
  return {
    place,
    origin,
    direction,
    point,
    enuOf: (ecefM) => [east, north, up].map((axis) => inner(plus(ecefM, origin, -1), axis)),
    /** The point at that east and north whose ellipsoid height is `heightM`. */
    atHeight([e, north_], heightM = place[2]) {
      let u = 0;
      for (let round = 0; round < 5; round++) u -= placeOf(point([e, north_, u]))[2] - heightM;
      return point([e, north_, u]);
    },
    /** Radians of latitude and longitude for a step in metres. */
    radiansOf: ([e, north_]) => [(north_ * A * A) / ((1 - E2) * n ** 3), e / (n * Math.cos(lat))],
  };
}

/** Uniform on 0..1 (Mulberry32). */
export function seeded(seed) {
  let state = seed >>> 0;
  return () => {
    state = (state + 0x6d2b79f5) >>> 0;
    let t = Math.imul(state ^ (state >>> 15), state | 1);
    t ^= t + Math.imul(t ^ (t >>> 7), t | 61);
    return ((t ^ (t >>> 14)) >>> 0) / 2 ** 32;
  };
}
