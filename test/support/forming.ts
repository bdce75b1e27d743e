import { openCphd } from '../../src/main/formats/cphd/open.ts';
import { openNpz } from '../../src/main/formats/npz/open.ts';
import { formInMemory } from '../../src/main/formation/in-memory.ts';
import { layOutImage } from '../../src/main/formation/layout.ts';
import { cphdBytes } from './cphd-writer.ts';
import { seeded } from './earth.ts';
import { npyBytes, npzBytes } from './npz-writer.ts';
import { oracleImage, pixelAt, ratioDb } from './oracle.ts';
import { memorySource } from './reading.ts';

export const PROMISES_DB = { preview: 30, standard: 50, exact: 80 };

export async function openCphdBytes(bytes, channel) {
  const collect = await openCphd(memorySource(bytes));
  return collect.openChannel(channel ?? collect.referenceChannel);
}

export const openModel = (model) => openCphdBytes(cphdBytes(model));

/** Opens the arguments of `oracleProfileSum` as an `.npz`. `voxels` and `initial` fill an image of `size`. */
export async function openProfiles(given, { size, voxels, initial, voxelBytes = 8, complexBytes = 8 }) {
  const { profiles, positions, rangesM, carrierHz, binM } = given;
  const reals = (shape, values, bytes = 8, descr = `<f${bytes}`) =>
    npyBytes(descr, shape, (bytes === 8 ? Float64Array : Float32Array).from(values));
  const shape = size.toReversed();
  const bytes = npzBytes({
    range_profiles: reals(
      [profiles.length, profiles[0].length / 2],
      profiles.flat(),
      complexBytes / 2,
      `<c${complexBytes}`,
    ),
    positions: reals([positions.length, 3], positions.flat()),
    range_to_mcp: reals(rangesM.length === 1 ? [] : [rangesM.length], rangesM),
    center_frequency: reals([], [carrierHz]),
    bin_spacing: reals([], [binM]),
    voxels: voxels && reals([...shape, 3], voxels.flat(), voxelBytes),
    initial_image: initial && reals(shape, initial, 4, '<c8'),
  });
  const collect = await openNpz(memorySource(bytes));
  return collect.openChannel(collect.referenceChannel);
}

export const layOut = (history, settings = {}) =>
  layOutImage(history, {
    orient: 'north',
    quality: 'standard',
    precision: 'mixed',
    phaseLut: false,
    ...settings,
  });

export const form = async (history, settings, backend) =>
  formInMemory(await layOut(history, settings), backend);

/** Pixels as `[row, col]`: all of a small image, else its corners, both sides of its seams, and random ones. */
export function samplePixels([width, height], count = 150) {
  if (width * height <= count)
    return Array.from({ length: width * height }, (_, i) => [Math.floor(i / width), i % width]);
  const random = seeded(width * height);
  const marks = (side) => [...new Set([0, 31, 32, 63, 64, side - 1])].filter((mark) => mark < side);
  return [
    ...marks(height).flatMap((row) => marks(width).map((col) => [row, col])),
    ...Array.from({ length: count }, () => [Math.floor(random() * height), Math.floor(random() * width)]),
  ];
}

export const valuesAt = (image, [width], pixels) =>
  pixels.flatMap(([row, col]) => [image[2 * (row * width + col)], image[2 * (row * width + col) + 1]]);

/** The oracle's image of a model, on sampled pixels. Without a `center`, they lie on the ellipsoid about the IARP. */
export function definedImage(model, settings, pixels = samplePixels(settings.size)) {
  const place = settings.center ? model.frame.point : model.frame.atHeight;
  return oracleImage(
    model,
    pixels.map((pixel) => place(pixelAt(settings, pixel))),
    settings.window,
  );
}

export const accuracyOf = (image, model, settings) =>
  ratioDb(definedImage(model, settings), valuesAt(image, settings.size, samplePixels(settings.size)));
