import { readFile } from 'node:fs/promises';
import { findInput } from '../src/main/formats/find-inputs.ts';
import { openChannel, openCollect } from '../src/main/formats/open-collect.ts';
import { accuracyDb } from '../src/main/formation/accuracy.ts';
import { pointResponse } from '../src/main/formation/point-response.ts';
import { selectPulses } from '../src/main/formation/selection.ts';
import type { PointTarget } from '../src/shared/jobs/simulate.ts';

const SCATTERED_PIXELS = 60;

/** The pixels of a square complex64 `.npy`, which are the end of the file. */
export async function readImage(path: string, side: number): Promise<Float32Array> {
  return new Float32Array(new Uint8Array((await readFile(path)).subarray(-8 * side * side)).buffer);
}

const pixelAt = (image: Float32Array, side: number, row: number, col: number): number[] => [
  ...image.subarray(2 * (row * side + col), 2 * (row * side + col + 1)),
];

/**
 * Estimates the whole image's accuracy against the float64 sum, for an unwindowed image about `--center=0,0`. The pixels
 * around each target and the corners count once each, and each of a scattered sample counts for its share of the rest.
 */
export async function accuracyAgainstSum(
  collectPath: string,
  targets: PointTarget[],
  image: Float32Array,
  side: number,
  spacingM: number,
): Promise<number> {
  const collect = await openCollect(await findInput([collectPath], console.error));
  try {
    const selection = selectPulses((await openChannel(collect)).history, undefined);
    const corners = [0, side - 1].flatMap((row) => [0, side - 1].map((col) => [row, col]));
    const scattered = Array.from({ length: SCATTERED_PIXELS }, (_, i) =>
      [(i + 0.5) / SCATTERED_PIXELS, (i * Math.SQRT2) % 1].map((share) => Math.floor(share * side)),
    );
    const middle = (side - 1) / 2;
    const peaks = targets
      .flatMap(({ enuM }) =>
        Array.from({ length: 16 }, (_, i) => [
          Math.floor(middle - enuM[1] / spacingM) - 1 + Math.floor(i / 4),
          Math.floor(middle + enuM[0] / spacingM) - 1 + (i % 4),
        ]),
      )
      .filter((pixel) => pixel.every((index) => index >= 0 && index < side));
    const gain = side / Math.sqrt(SCATTERED_PIXELS);
    const sample = (valueAt: (row: number, col: number) => readonly number[]): number[] => [
      ...[...peaks, ...corners].flatMap(([row, col]) => valueAt(row, col)),
      ...scattered.flatMap(([row, col]) => valueAt(row, col).map((part) => gain * part)),
    ];
    return accuracyDb(
      sample((row, col) =>
        pointResponse(selection, targets, [(col - middle) * spacingM, (middle - row) * spacingM, 0]),
      ),
      sample((row, col) => pixelAt(image, side, row, col)),
    );
  } finally {
    await collect.close();
  }
}

/** Against a smaller image of the same middle. */
export function accuracyAgainstChip(
  chip: Float32Array,
  chipSide: number,
  image: Float32Array,
  side: number,
): number {
  const margin = (side - chipSide) / 2;
  const crop = Array.from({ length: chipSide ** 2 }, (_, i) =>
    pixelAt(image, side, margin + Math.floor(i / chipSide), margin + (i % chipSide)),
  );
  return accuracyDb(chip, crop.flat());
}
