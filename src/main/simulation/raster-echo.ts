import { SPEED_OF_LIGHT_MPS } from '../../shared/geometry/constants.ts';
import { add, dot, scale, subtract, unit } from '../../shared/geometry/vec3.ts';
import { kaiser, kaiserTransform } from '../../shared/maths/kaiser.ts';
import { createLocalFft } from '../compute/cpu/local-fft.ts';
import { smoothLength } from '../compute/fft-plan.ts';
import type { VectorParameters } from '../formats/cphd/write-vectors.ts';
import type { Echo } from '../formats/cphd/write.ts';
import type { Collection } from './collection.ts';

/**
 * A square of scatterers on the ground. The one in `row` and `col` lies at `x = (row - side / 2) * cellM`,
 * `y = (col - side / 2) * cellM` in the track frame. `side` is even.
 */
export interface Raster {
  side: number;
  cellM: number;
  /** Interleaved complex amplitudes, less the phase that the middle of the band and aperture gives each cell. */
  parts: Float32Array;
}

/** Cells to a resolution cell: enough that the polar samples fit in one period of the raster's spectrum. */
export const CELLS_PER_RESOLUTION = 1.4;

// A 6 x 6 Kaiser-Bessel kernel on a spectrum oversampled 1.5 times errs by about -77 dB.
const PADDING = 1.5;
const TAPS = 6;
const BETA = Math.PI * Math.sqrt((TAPS * (1 - 0.5 / PADDING)) ** 2 - 0.8);
const PHASES = 4096;
const STRIP_COLUMNS = 16;

/** The weights of the bins from `floor(at) - 2` on, for each of `PHASES` fractional parts of `at`. */
function kernelTable(): Float64Array {
  return Float64Array.from({ length: PHASES * TAPS }, (_, i) => {
    const distance = (Math.floor(i / TAPS) + 0.5) / PHASES + TAPS / 2 - 1 - (i % TAPS);
    return kaiser(distance / (TAPS / 2), BETA);
  });
}

/** The raster's transform, `length` bins a side with zero in the middle, divided by the kernel's response. */
async function spectrumOf({ side, parts }: Raster, length: number): Promise<Float32Array> {
  const fft = await createLocalFft(length);
  const response = kaiserTransform(BETA);
  const gains = Float64Array.from({ length: side }, (_, i) => {
    const offset = i - side / 2;
    return (offset % 2 === 0 ? 1 : -1) / ((TAPS / 2) * response(((TAPS / 2) * offset) / length));
  });
  const wrapped = Int32Array.from({ length: side }, (_, i) => (i - side / 2 + length) % length);

  const spectrum = new Float32Array(2 * length * length);
  for (let row = 0; row < side; row++) {
    const line = spectrum.subarray(2 * length * wrapped[row], 2 * length * (wrapped[row] + 1));
    for (let col = 0; col < side; col++) {
      const gain = gains[row] * gains[col];
      line[2 * wrapped[col]] = gain * parts[2 * (row * side + col)];
      line[2 * wrapped[col] + 1] = gain * parts[2 * (row * side + col) + 1];
    }
  }
  // The rows between these two halves are padding.
  fft(spectrum.subarray(0, length * side));
  fft(spectrum.subarray(-length * side));

  const strip = new Float32Array(2 * length * STRIP_COLUMNS);
  // Each 64-bit element moves one complex number.
  const [bins, stripBins] = [new BigInt64Array(spectrum.buffer), new BigInt64Array(strip.buffer)];
  for (let first = 0; first < length; first += STRIP_COLUMNS) {
    const count = Math.min(STRIP_COLUMNS, length - first);
    for (let row = 0; row < length; row++) {
      for (let c = 0; c < count; c++) stripBins[c * length + row] = bins[row * length + first + c];
    }
    fft(strip.subarray(0, 2 * length * count));
    for (let row = 0; row < length; row++) {
      for (let c = 0; c < count; c++) bins[row * length + first + c] = stripBins[c * length + row];
    }
  }
  return spectrum;
}

/**
 * The echo of a raster in a spotlight collect, for plane waves. A point P then has the delay
 * `-(uTx + uRcv) . P / c`, so a vector is a radial line through the raster's 2-D spectrum.
 */
export async function rasterEcho(
  raster: Raster,
  { trackAxes, description, pass }: Collection,
): Promise<Echo> {
  const length = smoothLength(PADDING * raster.side);
  const spectrum = await spectrumOf(raster, length);
  const kernel = kernelTable();
  const binsPerHz = ({ TxPos, RcvPos, SRPPos }: VectorParameters): number[] => {
    const sight = add(unit(subtract(TxPos, SRPPos)), unit(subtract(RcvPos, SRPPos)));
    return trackAxes.map((axis) => dot(axis, scale(sight, (length * raster.cellM) / SPEED_OF_LIGHT_MPS)));
  };
  const middle = description.vectorAt(Math.floor(description.vectors / 2));
  const [rowAtZeroHz, colAtZeroHz] = binsPerHz(middle).map(
    (bins) => length / 2 - bins * pass.platform.centreHz,
  );

  return (vector, parts) => {
    const [rowsPerHz, colsPerHz] = binsPerHz(vector);
    for (let s = 0; 2 * s < parts.length; s++) {
      const hz = vector.SC0 + s * vector.SCSS;
      const row = rowAtZeroHz + hz * rowsPerHz;
      const col = colAtZeroHz + hz * colsPerHz;
      const rowWeights = TAPS * (((row - (row | 0)) * PHASES) | 0);
      const colWeights = TAPS * (((col - (col | 0)) * PHASES) | 0);
      let at = 2 * (((row | 0) + 1 - TAPS / 2) * length + (col | 0) + 1 - TAPS / 2);
      for (let r = 0; r < TAPS; r++, at += 2 * length) {
        let re = 0;
        let im = 0;
        for (let c = 0; c < TAPS; c++) {
          re += kernel[colWeights + c] * spectrum[at + 2 * c];
          im += kernel[colWeights + c] * spectrum[at + 2 * c + 1];
        }
        parts[2 * s] += kernel[rowWeights + r] * re;
        parts[2 * s + 1] += kernel[rowWeights + r] * im;
      }
    }
  };
}
