import { FileError } from '../../../shared/errors.ts';

/** A uniform frequency axis. */
export interface Band {
  samples: number;
  firstHz: number;
  stepHz: number;
}

export const lastHz = ({ samples, firstHz, stepHz }: Band): number => firstHz + (samples - 1) * stepHz;

/**
 * How far a frequency may stray: a hundredth of a step, which is 1.8 degrees of phase at the swath's edge,
 * plus the rounding of float32 storage.
 */
const toleranceHz = (band: Band): number => 0.01 * Math.abs(band.stepHz) + 2 ** -23 * Math.abs(lastHz(band));

/** The least-squares line through `data.freq`. Neighbouring float32 values give its step to only 0.1%. */
export function fitBand(path: string, frequenciesHz: Float64Array): Band {
  const samples = frequenciesHz.length;
  if (samples < 2) throw new FileError(path, `data.freq has ${samples} frequencies; it needs at least 2`);
  if (!frequenciesHz.every((hz) => hz > 0 && hz < Infinity)) {
    throw new FileError(path, 'data.freq has values that are not positive and finite');
  }
  const middle = (samples - 1) / 2;
  const [originHz] = frequenciesHz;
  const meanHz = frequenciesHz.reduce((sum, hz) => sum + (hz - originHz), 0) / samples;
  const moment = frequenciesHz.reduce((sum, hz, i) => sum + (i - middle) * (hz - originHz), 0);
  const stepHz = moment / ((samples * (samples ** 2 - 1)) / 12);
  const band = { samples, firstHz: originHz + meanHz - middle * stepHz, stepHz };
  if (!(stepHz > 0 && Number.isFinite(1 / stepHz + lastHz(band)))) {
    throw new FileError(path, 'data.freq does not increase. Sort it, and the rows of data.fp with it.');
  }
  const strayHz = frequenciesHz.reduce(
    (most, hz, i) => Math.max(most, Math.abs(hz - band.firstHz - i * stepHz)),
    0,
  );
  if (strayHz > toleranceHz(band)) {
    throw new FileError(
      path,
      `data.freq is not uniform: it strays ${(strayHz / stepHz).toPrecision(2)} of a step from a line. ` +
        'Resample data.fp to even steps.',
    );
  }
  return band;
}

export const sameBand = (a: Band, b: Band): boolean =>
  a.samples === b.samples &&
  Math.max(Math.abs(a.firstHz - b.firstHz), Math.abs(lastHz(a) - lastHz(b))) <= toleranceHz(a);

export const bandText = (band: Band): string =>
  `${(band.firstHz / 1e6).toFixed(3)} to ${(lastHz(band) / 1e6).toFixed(3)} MHz in ${band.samples} samples`;
