import { SPEED_OF_LIGHT_MPS } from '../../shared/geometry/constants.ts';
import { add, distance, norm, scale, subtract, vec3At, type Vec3 } from '../../shared/geometry/vec3.ts';
import type { Box } from './bounds.ts';
import type { Canvas } from './canvas.ts';
import type { Selection } from './selection.ts';
import { probesOf } from './spectrum.ts';

// The error of float32 ranges varies fourfold with how a track's numbers happen to round, so it is measured on a
// sample of pulses and points, by the kernels' own steps.

const PULSE_PROBES = 33;
const POINT_PROBES = 64;
const PANEL_PROBES = 16;
/** Irrational steps, which spread the points evenly through a box. */
const STRIDES = [Math.SQRT2, Math.sqrt(3), Math.sqrt(5)];
/** Allows for sampling, for a lattice that repeats a few roundings, and for the fused or looser arithmetic of each back end. */
const MARGIN = 1.5;

const { fround } = Math;

function pointsIn({ halvesM }: Box): Vec3[] {
  return Array.from({ length: POINT_PROBES }, (_, i) =>
    halvesM.map((half, axis) => scale(half, 2 * (((i + 1) * STRIDES[axis]) % 1) - 1)).reduce(add),
  );
}

/** How much further an antenna is from a point than from the origin, rounded at every step. */
function floatChangeM(antennaM: Vec3, pointM: Vec3): number {
  const squared = pointM.reduce(
    (sum, part, axis) => fround(sum + fround(fround(fround(part) - fround(antennaM[axis])) ** 2)),
    0,
  );
  return fround(fround(Math.sqrt(squared)) - fround(norm(antennaM)));
}

function panelErrorRad({ history: { vectors }, pulses }: Selection, box: Box): number {
  const pointsM = pointsIn(box);
  const errorsRad = probesOf(pulses, PULSE_PROBES).flatMap((index) => {
    const [txM, rcvM] = [vectors.txM, vectors.rcvM].map((all) => subtract(vec3At(all, index), box.centreM));
    const middleM = norm(txM) + norm(rcvM) - vectors.referencePathM[index];
    const turnsPerM = vectors.fx2Hz[index] / SPEED_OF_LIGHT_MPS;
    return pointsM.map((pointM) => {
      const pathM = distance(txM, pointM) + distance(rcvM, pointM) - vectors.referencePathM[index];
      const floatM = fround(fround(floatChangeM(txM, pointM) + floatChangeM(rcvM, pointM)) + fround(middleM));
      return 2 * Math.PI * (fround(floatM * fround(turnsPerM)) - pathM * turnsPerM);
    });
  });
  return Math.hypot(...errorsRad) / Math.sqrt(errorsRad.length);
}

/** The RMS phase error to expect of `--precision float`, in the worst panel. */
export function floatErrorRad(selection: Selection, { panels }: Canvas): number {
  const probes = probesOf({ start: 0, count: panels.length }, PANEL_PROBES);
  return MARGIN * Math.max(...probes.map((index) => panelErrorRad(selection, panels[index].box)));
}
