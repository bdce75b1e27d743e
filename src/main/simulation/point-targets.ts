import { SPEED_OF_LIGHT_MPS } from '../../shared/geometry/constants.ts';
import { distance, dot } from '../../shared/geometry/vec3.ts';
import { enuDirectionToEcef, enuToEcef } from '../../shared/geometry/wgs84.ts';
import type { PointTarget, SimulateJob } from '../../shared/jobs/simulate.ts';
import { referenceTimeS } from '../formats/cphd/reference-geometry.ts';
import type { Echo } from '../formats/cphd/write.ts';
import type { Collection } from './collection.ts';
import { seededRandom } from './random.ts';
import { addTones, type Tone } from './tones.ts';
import { trackToEnu } from './track.ts';

/** Along, across and amplitude. No two share a row or a column, so each has clean sidelobes. */
const NEAR_IN_CELLS = [
  [2.3, -1.6, 1],
  [-7.4, 6.7, 0.8],
  [11.2, 13.5, 0.6],
  [-14.5, -10.8, 0.45],
];
const FAR_IN_HALF_SIDES = [
  [0.74, 0.55, 0.7],
  [-0.86, 0.31, 0.5],
  [0.38, -0.83, 0.35],
  [-0.27, -0.42, 0.25],
];
/** The near targets draw in when a half side has fewer cells than this. */
const NEAR_ROOM_CELLS = 24;

function usualTargets({ pass, halfSidesM }: Collection): PointTarget[] {
  const random = seededRandom(pass.seed);
  const cellM = halfSidesM.map((halfM) => Math.min(pass.resolutionM, halfM / NEAR_ROOM_CELLS));
  const place = (table: number[][], unitM: readonly number[]) =>
    table.map(([along, across, amplitude]) => ({
      enuM: trackToEnu(pass.platform, [along * unitM[0], across * unitM[1], 0]),
      amplitude,
      phaseRad: random(-Math.PI, Math.PI),
    }));
  return [...place(NEAR_IN_CELLS, cellM), ...place(FAR_IN_HALF_SIDES, halfSidesM)];
}

export function chooseTargets({ scene, target }: SimulateJob, collection: Collection): PointTarget[] {
  if (scene === 'points' && target.length === 0) return usualTargets(collection);
  return target.map(([east, north, up = 0, amplitude = 1]) => ({
    enuM: [east, north, up],
    amplitude,
    phaseRad: 0,
  }));
}

/** The exact echo of `targets`. `unheard` holds those that have been in no vector so far. */
export function pointEcho(
  targets: readonly PointTarget[],
  { frame, trackAxes, pass, description: { dwell } }: Collection,
): { echo: Echo; unheard: ReadonlySet<PointTarget> } {
  const unheard = new Set(targets);
  const placed = targets.map((target) => ({
    target,
    ecefM: enuToEcef(frame, target.enuM),
    dwellCentreS:
      dwell.centreS + dwell.secondsPerM * dot(enuDirectionToEcef(frame, target.enuM), trackAxes[0]),
  }));
  const echo: Echo = (vector, parts) => {
    const { TxPos, RcvPos, SRPPos } = vector;
    const timeS = referenceTimeS(vector);
    const [outboundM, inboundM] = [distance(TxPos, SRPPos), distance(RcvPos, SRPPos)];
    const tones: Tone[] = [];
    for (const { target, ecefM, dwellCentreS } of placed) {
      if (pass.mode !== 'spotlight' && Math.abs(timeS - dwellCentreS) > dwell.lengthS / 2) continue;
      const delayS =
        (distance(TxPos, ecefM) - outboundM + (distance(RcvPos, ecefM) - inboundM)) / SPEED_OF_LIGHT_MPS;
      if (delayS < vector.TOA1 || delayS > vector.TOA2) continue;
      unheard.delete(target);
      tones.push({
        amplitude: target.amplitude,
        firstCycles: target.phaseRad / (2 * Math.PI) - vector.SC0 * delayS,
        stepCycles: -vector.SCSS * delayS,
      });
    }
    addTones(tones, parts);
  };
  return { echo, unheard };
}
