import { SPEED_OF_LIGHT_MPS } from '../../shared/geometry/constants.ts';
import { distance, dot, subtract, unit, vec3At, type Vec3 } from '../../shared/geometry/vec3.ts';
import type { PointTarget } from '../../shared/jobs/simulate.ts';
import { sinPi, type Complex } from '../../shared/maths/sinc.ts';
import type { Vectors } from '../formats/collect.ts';
import { apertureAt, type Selection } from './selection.ts';

/** The delay of the echo from a point in vector `index`, in float64 and as docs/formation.md defines it. */
export function delayS({ txM, rcvM, referencePathM, doppler }: Vectors, index: number, pointM: Vec3): number {
  const receiverM = vec3At(rcvM, index);
  const simpleS =
    (distance(vec3At(txM, index), pointM) + distance(receiverM, pointM) - referencePathM[index]) /
    SPEED_OF_LIGHT_MPS;
  if (!doppler) return simpleS;
  const rateMps = dot(vec3At(doppler.rcvVelocityMps, index), unit(subtract(receiverM, pointM)));
  return simpleS * (1 + rateMps / SPEED_OF_LIGHT_MPS) * (1 + doppler.aFDOP[index]);
}

/**
 * The unwindowed image, at one point, of ideal targets that fill every frequency sample. The sum over the samples is a
 * geometric series, so this is exact, costs little, and shares nothing with the kernels that it is used to check.
 */
export function pointResponse(selection: Selection, targets: readonly PointTarget[], pointM: Vec3): Complex {
  const { vectors, signal, sgn } = selection.history;
  const count = signal.sampleCount;
  const aperture = apertureAt(selection, pointM);
  let [re, im] = [0, 0];
  for (const { enuM, amplitude, phaseRad } of targets) {
    const lit = apertureAt(selection, enuM);
    const end = Math.min(aperture.start + aperture.count, lit.start + lit.count);
    for (let index = Math.max(aperture.start, lit.start); index < end; index++) {
      const delaysS = [delayS(vectors, index, enuM), delayS(vectors, index, pointM)];
      if (delaysS.some((each) => each < vectors.toa1S[index] || each > vectors.toa2S[index])) continue;
      const lagS = sgn * (delaysS[0] - delaysS[1]);
      const step = lagS * vectors.scss[index];
      const size =
        (amplitude / aperture.count) * (step === 0 ? 1 : sinPi(count * step) / (count * sinPi(step)));
      const angle = phaseRad + 2 * Math.PI * (lagS * vectors.sc0[index] + (step * (count - 1)) / 2);
      re += size * Math.cos(angle);
      im += size * Math.sin(angle);
    }
  }
  return [re, im];
}
