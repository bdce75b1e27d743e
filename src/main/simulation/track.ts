import { RADIANS_PER_DEGREE } from '../../shared/geometry/constants.ts';
import { add, dot, norm, scale, subtract, type Vec3 } from '../../shared/geometry/vec3.ts';
import { SEMI_MAJOR_AXIS_M } from '../../shared/geometry/wgs84.ts';
import type { Platform } from './platforms.ts';
import { seededRandom } from './random.ts';

/**
 * A flight in the track frame, which has its origin at the scene's centre, x along the track, y towards the
 * radar over the ground and z up. The radar is abeam of the origin at time 0.
 */
export interface Track {
  stateAt: (timeS: number) => { positionM: Vec3; velocityMps: Vec3 };
  /** How fast the point abeam of the radar moves over the ground. */
  groundSpeedMps: number;
}

export function trackToEnu({ headingDeg }: Platform, [x, y, z]: Vec3): Vec3 {
  const [sin, cos] = [Math.sin(headingDeg * RADIANS_PER_DEGREE), Math.cos(headingDeg * RADIANS_PER_DEGREE)];
  return [x * sin - y * cos, x * cos + y * sin, z];
}

/** A circle about the Earth's centre. */
function orbit(abeamM: Vec3, speedMps: number): Track {
  const inwardM = subtract([0, 0, -SEMI_MAJOR_AXIS_M], abeamM);
  const radiusM = norm(inwardM);
  const radiansPerS = speedMps / radiusM;
  return {
    stateAt: (timeS) => {
      const [sin, cos] = [Math.sin(radiansPerS * timeS), Math.cos(radiansPerS * timeS)];
      return {
        positionM: add(add(abeamM, [radiusM * sin, 0, 0]), scale(inwardM, 1 - cos)),
        velocityMps: add([speedMps * cos, 0, 0], scale(inwardM, radiansPerS * sin)),
      };
    },
    groundSpeedMps: speedMps * (1 + dot(inwardM, abeamM) / radiusM ** 2),
  };
}

/** A straight line, plus the platform's wander. */
function flight(abeamM: Vec3, { speedMps, wander }: Platform, seed: number): Track {
  const random = seededRandom(seed);
  const phasesRad = wander.map(() => random(0, 2 * Math.PI));
  return {
    stateAt: (timeS) => {
      let velocityMps: Vec3 = [speedMps, 0, 0];
      let positionM = add(abeamM, scale(velocityMps, timeS));
      wander.forEach(({ amplitudeM, periodS }, index) => {
        const radiansPerS = (2 * Math.PI) / periodS;
        const angleRad = radiansPerS * timeS + phasesRad[index];
        positionM = add(positionM, scale(amplitudeM, Math.sin(angleRad)));
        velocityMps = add(velocityMps, scale(amplitudeM, radiansPerS * Math.cos(angleRad)));
      });
      return { positionM, velocityMps };
    },
    groundSpeedMps: speedMps,
  };
}

export function createTrack(platform: Platform, rangeM: number, seed: number): Track {
  const grazeRad = platform.grazeDeg * RADIANS_PER_DEGREE;
  const abeamM: Vec3 = [0, rangeM * Math.cos(grazeRad), rangeM * Math.sin(grazeRad)];
  return platform.orbits ? orbit(abeamM, platform.speedMps) : flight(abeamM, platform, seed);
}
