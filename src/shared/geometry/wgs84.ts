import { RADIANS_PER_DEGREE } from './constants.ts';
import { add, dot, scale, subtract, type Vec3 } from './vec3.ts';

export const SEMI_MAJOR_AXIS_M = 6_378_137;
const FLATTENING = 1 / 298.257223563;
const SEMI_MINOR_AXIS_M = SEMI_MAJOR_AXIS_M * (1 - FLATTENING);
const ECCENTRICITY_SQUARED = FLATTENING * (2 - FLATTENING);

export interface Geodetic {
  latDeg: number;
  lonDeg: number;
  /** Above the WGS 84 ellipsoid. */
  heightM: number;
}

export function geodeticToEcef({ latDeg, lonDeg, heightM }: Geodetic): Vec3 {
  const lat = latDeg * RADIANS_PER_DEGREE;
  const lon = lonDeg * RADIANS_PER_DEGREE;
  const primeVerticalM = SEMI_MAJOR_AXIS_M / Math.sqrt(1 - ECCENTRICITY_SQUARED * Math.sin(lat) ** 2);
  const fromAxisM = (primeVerticalM + heightM) * Math.cos(lat);
  return [
    fromAxisM * Math.cos(lon),
    fromAxisM * Math.sin(lon),
    (primeVerticalM * (1 - ECCENTRICITY_SQUARED) + heightM) * Math.sin(lat),
  ];
}

/** Bowring's iteration. Two rounds reach float64 rounding from the ground to high orbit, poles included. */
export function ecefToGeodetic([x, y, z]: Vec3): Geodetic {
  const fromAxisM = Math.sqrt(x * x + y * y);
  let sin = z;
  let cos = fromAxisM * (1 - ECCENTRICITY_SQUARED);
  for (let round = 0; round < 2; round++) {
    const reducedSin = sin * (1 - FLATTENING);
    const length = Math.sqrt(reducedSin * reducedSin + cos * cos);
    const [s, c] = [reducedSin / length, cos / length];
    sin = z + (ECCENTRICITY_SQUARED / (1 - ECCENTRICITY_SQUARED)) * SEMI_MINOR_AXIS_M * s * s * s;
    cos = fromAxisM - ECCENTRICITY_SQUARED * SEMI_MAJOR_AXIS_M * c * c * c;
  }
  const length = Math.sqrt(sin * sin + cos * cos);
  sin /= length;
  cos /= length;
  return {
    latDeg: Math.atan2(sin, cos) / RADIANS_PER_DEGREE,
    lonDeg: Math.atan2(y, x) / RADIANS_PER_DEGREE,
    heightM: fromAxisM * cos + z * sin - SEMI_MAJOR_AXIS_M * Math.sqrt(1 - ECCENTRICITY_SQUARED * sin * sin),
  };
}

/** The east, north, up frame that touches the ellipsoid under `originEcefM`. Axes are ECEF unit vectors. */
export interface TangentFrame {
  originEcefM: Vec3;
  east: Vec3;
  north: Vec3;
  up: Vec3;
}

export function tangentFrameAt(originEcefM: Vec3): TangentFrame {
  const { latDeg, lonDeg } = ecefToGeodetic(originEcefM);
  const lat = latDeg * RADIANS_PER_DEGREE;
  const lon = lonDeg * RADIANS_PER_DEGREE;
  return {
    originEcefM,
    east: [-Math.sin(lon), Math.cos(lon), 0],
    north: [-Math.sin(lat) * Math.cos(lon), -Math.sin(lat) * Math.sin(lon), Math.cos(lat)],
    up: [Math.cos(lat) * Math.cos(lon), Math.cos(lat) * Math.sin(lon), Math.sin(lat)],
  };
}

export function ecefDirectionToEnu(frame: TangentFrame, direction: Vec3): Vec3 {
  return [dot(direction, frame.east), dot(direction, frame.north), dot(direction, frame.up)];
}

export function enuDirectionToEcef(frame: TangentFrame, [east, north, up]: Vec3): Vec3 {
  return add(add(scale(frame.east, east), scale(frame.north, north)), scale(frame.up, up));
}

export function ecefToEnu(frame: TangentFrame, ecefM: Vec3): Vec3 {
  return ecefDirectionToEnu(frame, subtract(ecefM, frame.originEcefM));
}

export function enuToEcef(frame: TangentFrame, enuM: Vec3): Vec3 {
  return add(frame.originEcefM, enuDirectionToEcef(frame, enuM));
}

export function enuToGeodetic(frame: TangentFrame, enuM: Vec3): Geodetic {
  return ecefToGeodetic(enuToEcef(frame, enuM));
}

export function geodeticToEnu(frame: TangentFrame, place: Geodetic): Vec3 {
  return ecefToEnu(frame, geodeticToEcef(place));
}
