import { SPEED_OF_LIGHT_MPS } from '../../../shared/geometry/constants.ts';
import { distance, dot, norm, subtract, unit, vec3At, type Vec3 } from '../../../shared/geometry/vec3.ts';
import {
  ecefDirectionToEnu,
  ecefToEnu,
  enuToEcef,
  type TangentFrame,
} from '../../../shared/geometry/wgs84.ts';
import type { Vectors } from '../collect.ts';
import { contradiction } from './header.ts';
import type { Parameters } from './parameters.ts';
import { referenceTimeS } from './reference-geometry.ts';

/** Positions lie between the ground and beyond the Moon, as distances from the Earth's centre. */
const RADII_M = [6e6, 1e9];
/** No platform closes at a thousandth of the speed of light. */
const MAX_STRETCH = 1e-3;
const COUPLING_PROBES = 16;

/** The most delay that aFRR1 and aFRR2 add anywhere in the band (section 4.5), over a few vectors. */
function couplingOf(
  parameters: Parameters,
  rows: Uint32Array,
  frame: TangentFrame,
): Vectors['couplingShiftS'] {
  const { TxPos, TxVel, RcvPos, RcvVel, SRPPos, aFRR1, aFRR2, FX1, FX2 } = parameters;
  const step = Math.ceil(rows.length / COUPLING_PROBES);
  const delayPerRate = (row: number): number =>
    Math.abs(aFRR1[row]) + Math.abs(aFRR2[row]) * (FX2[row] - FX1[row]);
  const probes = [...rows.filter((row, index) => index % step === 0 && delayPerRate(row) > 0)];
  if (probes.length === 0) return undefined;
  const meanRate = (row: number, ecefM: Vec3): number =>
    (dot(vec3At(TxVel, row), unit(subtract(vec3At(TxPos, row), ecefM))) +
      dot(vec3At(RcvVel, row), unit(subtract(vec3At(RcvPos, row), ecefM)))) /
    2;
  return (pointM) => {
    const ecefM = enuToEcef(frame, pointM);
    return Math.max(
      ...probes.map(
        (row) => delayPerRate(row) * Math.abs(meanRate(row, ecefM) - meanRate(row, vec3At(SRPPos, row))) || 0,
      ),
    );
  };
}

/** Gathers the usable `rows` into the scene frame. `srpM` is each one's stabilisation reference point there. */
export function gatherVectors(
  path: string,
  parameters: Parameters,
  { rows, precise }: { rows: Uint32Array; precise: boolean },
  frame: TangentFrame,
): Vectors & { timeS: Float64Array; srpM: Float64Array } {
  const count = rows.length;
  const gather = (values: Float64Array): Float64Array =>
    new Float64Array(count).map((_, index) => values[rows[index]]);
  const [txM, rcvM, srpM, rcvVelocityMps] = Array.from({ length: 4 }, () => new Float64Array(3 * count));
  const [referencePathM, timeS] = [new Float64Array(count), new Float64Array(count)];
  const position = (name: 'TxPos' | 'RcvPos' | 'SRPPos', index: number, into: Float64Array): Vec3 => {
    const ecefM = vec3At(parameters[name], rows[index]);
    if (!(norm(ecefM) > RADII_M[0] && norm(ecefM) < RADII_M[1])) {
      throw contradiction(path, `in vector ${rows[index]}, ${name} is not on or above the Earth`);
    }
    const enuM = ecefToEnu(frame, ecefM);
    for (let axis = 0; axis < 3; axis++) into[3 * index + axis] = enuM[axis];
    return enuM;
  };
  rows.forEach((row, index) => {
    const [TxPos, RcvPos, SRPPos] = [
      position('TxPos', index, txM),
      position('RcvPos', index, rcvM),
      position('SRPPos', index, srpM),
    ];
    referencePathM[index] = distance(TxPos, SRPPos) + distance(RcvPos, SRPPos);
    if (referencePathM[index] === 0) throw contradiction(path, `in vector ${row}, the antenna is at the SRP`);
    timeS[index] = referenceTimeS({
      TxTime: parameters.TxTime[row],
      RcvTime: parameters.RcvTime[row],
      TxPos,
      RcvPos,
      SRPPos,
    });
    if (!precise) return;
    const velocityMps = ecefDirectionToEnu(frame, vec3At(parameters.RcvVel, row));
    if (!(Math.max(Math.abs(parameters.aFDOP[row]), norm(velocityMps) / SPEED_OF_LIGHT_MPS) < MAX_STRETCH)) {
      throw contradiction(path, `in vector ${row}, aFDOP or RcvVel is faster than any platform moves`);
    }
    rcvVelocityMps.set(velocityMps, 3 * index);
  });
  return {
    ...{ count, row: rows, txM, rcvM, srpM, referencePathM, timeS },
    sc0: gather(parameters.SC0),
    scss: gather(parameters.SCSS),
    fx1Hz: gather(parameters.FX1),
    fx2Hz: gather(parameters.FX2),
    toa1S: gather(parameters.TOA1),
    toa2S: gather(parameters.TOA2),
    ampSF: gather(parameters.AmpSF),
    doppler: precise ? { rcvVelocityMps, aFDOP: gather(parameters.aFDOP) } : undefined,
    couplingShiftS: couplingOf(parameters, rows, frame),
  };
}
