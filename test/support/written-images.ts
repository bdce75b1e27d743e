import { readFileSync } from 'node:fs';
import sharp from 'sharp';
import { expect } from 'vitest';

/** Reads a complex64 `.npy` by NumPy's format description, so that the project's reader does not judge its writer. */
export function readComplexImage(path) {
  const bytes = readFileSync(path);
  const start = 10 + bytes.readUInt16LE(8);
  const header = bytes.toString('latin1', 0, start);
  expect(header).toMatch(/^\x93NUMPY.*'descr': '<c8', 'fortran_order': False/s);
  const [height, width] = /'shape': \((\d+), (\d+)/.exec(header).slice(1).map(Number);
  const parts = new Float32Array(new Uint8Array(bytes.subarray(start)).buffer);
  expect(parts.length).toBe(2 * width * height);
  return { width, height, parts };
}

/** The signal-to-error ratio of one `.npy` image against another. */
export function agreementDb(path, referencePath) {
  const [image, reference] = [path, referencePath].map(readComplexImage);
  expect([image.width, image.height]).toEqual([reference.width, reference.height]);
  const energy = reference.parts.reduce((sum, part) => sum + part ** 2, 0);
  const error = reference.parts.reduce((sum, part, i) => sum + (part - image.parts[i]) ** 2, 0);
  return 10 * Math.log10(energy / error);
}

export async function readPicture(path) {
  const { format, width, height, channels } = await sharp(path).metadata();
  const greys = await sharp(path).toColourspace('b-w').raw().toBuffer();
  return { format, width, height, channels, greys, at: (row, col) => greys[row * width + col] };
}

/** The grey that `share` of a picture's pixels are darker than. */
export const greyQuantile = ({ greys }, share) =>
  Uint8Array.from(greys).sort()[Math.floor(share * greys.length)];
