import * as field from '../../../kernels/layout.ts';
import { SPEED_OF_LIGHT_MPS } from '../../shared/geometry/constants.ts';
import { norm, scale, subtract, vec3At, type Vec3 } from '../../shared/geometry/vec3.ts';
import type { Vectors } from '../formats/collect.ts';
import type { ProfileSpan } from './profile-span.ts';
import type { Band, Profiles } from './profiles.ts';

// Writes the parts of the record that kernels/layout.ts describes.

export function writeGeometry(record: Float64Array, vectors: Vectors, index: number, middleM: Vec3): void {
  const txM = subtract(vec3At(vectors.txM, index), middleM);
  const rcvM = subtract(vec3At(vectors.rcvM, index), middleM);
  record.set(txM, field.TX);
  record.set(rcvM, field.RCV);
  record[field.TX_RANGE] = norm(txM);
  record[field.RCV_RANGE] = norm(rcvM);
  record[field.MIDDLE_PATH] = norm(txM) + norm(rcvM) - vectors.referencePathM[index];
  if (vectors.doppler) {
    // (1 + rate / c) (1 + aFDOP), multiplied out.
    const aFDOP = vectors.doppler.aFDOP[index];
    record[field.STRETCH] = aFDOP;
    record.set(
      scale(vec3At(vectors.doppler.rcvVelocityMps, index), (1 + aFDOP) / SPEED_OF_LIGHT_MPS),
      field.STRETCH_RATE,
    );
  }
}

export function writeAxis(
  record: Float64Array,
  profiles: Profiles,
  index: number,
  sgn: number,
  span?: ProfileSpan,
): void {
  const { carrierHz, originS, binsPerS } = profiles.axisOf(index);
  record[field.TURNS_PER_M] = (-sgn * carrierHz) / SPEED_OF_LIGHT_MPS;
  record[field.BINS_PER_M] = binsPerS / SPEED_OF_LIGHT_MPS;
  record[field.FIRST_BIN] = span?.firstBin ?? 1;
  record[field.LAST_BIN] = span?.lastBin ?? 0;
  if (!span) return;
  record[field.BIN_OFFSET] = -originS * binsPerS - span.startBin;
  record[field.FIRST_POINT] = span.startBin;
  if (profiles.compression) {
    const { transforms, upsampler } = profiles.compression;
    const { length } = transforms[transforms.length - 1];
    const point = span.startBin / upsampler.factor - (upsampler.taps / 2 - 1);
    // The profile is periodic.
    record[field.FIRST_POINT] = ((point % length) + length) % length;
  }
}

export function writeBand(
  record: Float64Array,
  stage: number,
  row: number,
  { first, last, centre, scale }: Band,
): void {
  const band = field.BANDS + stage * field.BAND_FIELDS;
  record[band + field.ROW] = row;
  record[band + field.CENTRE] = centre;
  record[band + field.MIDDLE] = (first + last) / 2 - centre;
  record[band + field.HALF_WIDTH] = (last - first + 1) / 2;
  record[band + field.SCALE] = scale;
}

/** The entries that a phase table needs for rows of `bins` bins. */
export function phaseEntriesFor(bins: number): number {
  return field.PHASE_TABLE_FINE + Math.ceil((bins + field.GUARD_BINS) / field.PHASE_TABLE_FINE);
}

/**
 * Fills a pulse's phase table. The carrier at a bin is the product of a fine and a coarse entry, which keeps the table
 * small enough to fill in float64 for every pulse, whose carriers and bin spacings may all differ.
 */
export function writePhaseTable(table: Float64Array, record: Float64Array): void {
  const turnsPerBin = record[field.TURNS_PER_M] / record[field.BINS_PER_M];
  for (let entry = 0; 2 * entry < table.length; entry++) {
    const coarse = entry - field.PHASE_TABLE_FINE;
    const bins =
      coarse < 0 ? entry : coarse * field.PHASE_TABLE_FINE - field.GUARD_BINS - record[field.BIN_OFFSET];
    const radians = 2 * Math.PI * ((bins * turnsPerBin) % 1);
    table[2 * entry] = Math.cos(radians);
    table[2 * entry + 1] = Math.sin(radians);
  }
}
