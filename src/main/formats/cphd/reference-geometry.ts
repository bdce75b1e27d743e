import { RADIANS_PER_DEGREE } from '../../../shared/geometry/constants.ts';
import {
  add,
  cross,
  distance,
  dot,
  norm,
  scale,
  subtract,
  unit,
  type Vec3,
} from '../../../shared/geometry/vec3.ts';
import { tangentFrameAt } from '../../../shared/geometry/wgs84.ts';
import type { VectorParameters } from './write-vectors.ts';

/** When the pulse reaches the SRP: section 6.5.1, step 5. */
export function referenceTimeS({
  TxTime,
  TxPos,
  RcvTime,
  RcvPos,
  SRPPos,
}: Pick<VectorParameters, 'TxTime' | 'TxPos' | 'RcvTime' | 'RcvPos' | 'SRPPos'>): number {
  const outboundM = distance(TxPos, SRPPos);
  return TxTime + ((RcvTime - TxTime) * outboundM) / (outboundM + distance(RcvPos, SRPPos));
}

/** Between two vectors. Unlike the arc cosine, this form keeps its precision when they are nearly parallel. */
const angleRad = (a: Vec3, b: Vec3): number => Math.atan2(norm(cross(a, b)), dot(a, b));
const angleDeg = (a: Vec3, b: Vec3): number => angleRad(a, b) / RADIANS_PER_DEGREE;

/** Section 6.5.2, under the XML's names and in its order: ECEF metres, metres a second and degrees. */
export function monostaticGeometry({ TxPos, TxVel, RcvPos, RcvVel, SRPPos }: VectorParameters) {
  const { east, north, up } = tangentFrameAt(SRPPos);
  const bearingDeg = (direction: Vec3): number =>
    (Math.atan2(dot(direction, east), dot(direction, north)) / RADIANS_PER_DEGREE + 360) % 360;

  const position = scale(add(TxPos, RcvPos), 0.5);
  const velocity = scale(add(TxVel, RcvVel), 0.5);
  const toRadar = subtract(position, SRPPos);
  // Steps 5 and 6: +1 looks left.
  const look = dot(cross(position, velocity), toRadar) < 0 ? 1 : -1;
  // Steps 8 and 11: the ground plane's cross-range axis, and the slant plane's upward normal.
  const groundY = cross(up, toRadar);
  const slantNormal = scale(unit(cross(toRadar, velocity)), look);
  const incidenceDeg = angleDeg(toRadar, up);
  return {
    ARPPos: position,
    ARPVel: velocity,
    SideOfTrack: look === 1 ? 'L' : 'R',
    SlantRange: norm(toRadar),
    GroundRange: norm(SRPPos) * angleRad(position, SRPPos),
    DopplerConeAngle: 180 - angleDeg(velocity, toRadar),
    GrazeAngle: 90 - incidenceDeg,
    IncidenceAngle: incidenceDeg,
    AzimuthAngle: bearingDeg(toRadar),
    TwistAngle: angleDeg(slantNormal, groundY) - 90,
    SlopeAngle: angleDeg(up, slantNormal),
    LayoverAngle: bearingDeg(scale(slantNormal, -1)),
  };
}
