import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { matBytes } from './mat-writer.ts';

export const steps = (count, first = 0, step = 1) =>
  Array.from({ length: count }, (_, i) => first + i * step);

/**
 * The fields of an AFRL struct on a circle. Sample `s` of pulse `p` is `(100 id + s) - j (id + 1)`, where `id`
 * is `firstId + p`. `heightM` is a function of azimuth in degrees.
 */
export function afrlFields({
  azimuthsDeg = steps(5, 10, 0.1),
  firstId = 0,
  samples = 6,
  firstHz = 9.6e9,
  heightM = () => 7200,
  type = 'float32',
} = {}) {
  const x = azimuthsDeg.map((degrees) => 7000 * Math.cos((degrees * Math.PI) / 180));
  const y = azimuthsDeg.map((degrees) => 7000 * Math.sin((degrees * Math.PI) / 180));
  const z = azimuthsDeg.map(heightM);
  const fp = (part) =>
    new Float64Array(samples * x.length).map((_, i) => part(firstId + Math.floor(i / samples), i % samples));
  return {
    fp: { type, dims: [samples, x.length], real: fp((id, s) => 100 * id + s), imag: fp((id) => -id - 1) },
    freq: { type, real: steps(samples, firstHz, 2 ** 21) },
    x: { type, real: x },
    y: { type, real: y },
    z: { type, real: z },
    r0: { type, real: x.map((_, p) => Math.hypot(x[p], y[p], z[p])) },
  };
}

export function writeAfrl(folder, name, fields, options) {
  const path = join(folder, name);
  writeFileSync(path, matBytes({ data: { fields } }, options));
  return path;
}

/** The interleaved samples that `afrlFields` and the fixtures give these pulses. */
export const expectedSamples = (ids, samples) =>
  ids.flatMap((id) => samples.flatMap((sample) => [100 * id + sample, -id - 1]));
