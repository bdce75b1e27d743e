import { SPEED_OF_LIGHT_MPS } from '../../shared/geometry/constants.ts';
import { dot, norm, subtract, type Vec3 } from '../../shared/geometry/vec3.ts';
import { aliasFreeHalfM, durationS, dwellSecondsPerM, OVERSAMPLING, type Pass } from './pass.ts';

/** Half the sides of a rectangle about the origin of the track frame. */
export type HalfSidesM = readonly [along: number, across: number];

/** The area that a pass images without aliasing. */
export interface Coverage {
  halfSidesM: HalfSidesM;
  /** TOA1 and TOA2. */
  swathS: readonly [number, number];
}

/** Widens the swath past the area's own delays, which leaves it sampled the 1.2 times that the standard asks. */
const SWATH_MARGIN = 1.04;
const FEWEST_DWELL_PULSES = 8;
const SHRINK = 0.99;

/** Evenly spaced from -1 to 1. */
export const spread = (count: number): number[] =>
  Array.from({ length: count }, (_, i) => (2 * i) / (count - 1) - 1);
const [PROBES_ALONG, PROBES_IN_DWELL] = [spread(5), spread(13)];

/** The extreme delays from the SRP, and the fastest change of delay, on an area's near and far edges. */
function survey(pass: Pass, [halfAlongM, halfAcrossM]: HalfSidesM) {
  let [earliestS, latestS, fastestRate] = [0, 0, 0];
  for (const along of PROBES_ALONG) {
    for (const moment of PROBES_IN_DWELL) {
      const timeS = along * halfAlongM * dwellSecondsPerM(pass) + (moment * pass.dwellS) / 2;
      const { positionM, velocityMps } = pass.track.stateAt(timeS);
      // The rates are those of points at rest: the SRP's own motion is known, and cannot alias.
      const echoOf = (pointM: Vec3): [delayS: number, rate: number] => {
        const sightM = subtract(positionM, pointM);
        const rangeM = norm(sightM);
        return [
          (2 * rangeM) / SPEED_OF_LIGHT_MPS,
          (2 * dot(velocityMps, sightM)) / (rangeM * SPEED_OF_LIGHT_MPS),
        ];
      };
      const [srpDelayS, srpRate] = echoOf([pass.srpSpeedMps * timeS, 0, 0]);
      for (const acrossM of [-halfAcrossM, halfAcrossM]) {
        const [delayS, rate] = echoOf([along * halfAlongM, acrossM, 0]);
        earliestS = Math.min(earliestS, delayS - srpDelayS);
        latestS = Math.max(latestS, delayS - srpDelayS);
        fastestRate = Math.max(fastestRate, Math.abs(rate - srpRate));
      }
    }
  }
  return { earliestS, latestS, fastestRate };
}

/** How far an area overtaxes the sampling: 0 if it does not. */
function overload(pass: Pass, halfSidesM: HalfSidesM): number {
  const { earliestS, latestS, fastestRate } = survey(pass, halfSidesM);
  const intervalS = durationS(pass, halfSidesM[0]) / (pass.pulses - 1);
  const loads = [
    // A phase may turn half a cycle from sample to sample, and from pulse to pulse.
    2 * OVERSAMPLING * Math.max(-earliestS, latestS) * pass.band.stepHz,
    2 * OVERSAMPLING * fastestRate * intervalS * pass.band.lastHz,
    pass.mode === 'spotlight' ? 0 : (FEWEST_DWELL_PULSES * intervalS) / pass.dwellS,
  ];
  return loads.reduce((sum, load) => sum + Math.max(load - 1, 0), 0);
}

function largestArea({ mode, pulses, samples, resolutionM, reachM, rangeM, platform }: Pass): HalfSidesM {
  // A sliding beam squints further the longer its strip is; this stops it near 10 degrees.
  const alongLimitM = { spotlight: reachM, sliding: 0.18 * rangeM, stripmap: Infinity }[mode];
  return [
    Math.min(aliasFreeHalfM(pulses, resolutionM), alongLimitM, platform.longestSideM / 2),
    Math.min(aliasFreeHalfM(samples, resolutionM), reachM),
  ];
}

/** A strip is worth having if it is half as long as the beam's footprint. A spotlight may shrink to nothing. */
function smallestArea(pass: Pass): HalfSidesM {
  if (pass.mode === 'spotlight') return [0, 0];
  const [alongM, acrossM] = largestArea(pass);
  return [Math.min((pass.srpSpeedMps * pass.dwellS) / 4, alongM), acrossM / 4];
}

/** Whether a pass has the pulses and samples to image anything. */
export const isSampledEnough = (pass: Pass): boolean => overload(pass, smallestArea(pass)) === 0;

/**
 * Starts from the area that the sizes hold in the far field, and trims whichever side helps more until range walk
 * and wavefront curvature fit too. The pass must be sampled enough.
 */
export function coverageOf(pass: Pass): Coverage {
  const smallestM = smallestArea(pass);
  let halfSidesM = largestArea(pass);
  while (overload(pass, halfSidesM) > 0) {
    const [alongM, acrossM] = halfSidesM;
    const shorter: HalfSidesM = [Math.max(alongM * SHRINK, smallestM[0]), acrossM];
    const narrower: HalfSidesM = [alongM, Math.max(acrossM * SHRINK, smallestM[1])];
    const shorten =
      acrossM === smallestM[1] ||
      (alongM > smallestM[0] && overload(pass, shorter) < overload(pass, narrower));
    halfSidesM = shorten ? shorter : narrower;
  }
  const { earliestS, latestS } = survey(pass, halfSidesM);
  return { halfSidesM, swathS: [SWATH_MARGIN * earliestS, SWATH_MARGIN * latestS] };
}
