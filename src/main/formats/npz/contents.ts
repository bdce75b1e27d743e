import { FileError } from '../../../shared/errors.ts';
import { LIMITS } from '../../../shared/limits.ts';
import { requireAtMost } from '../arrays/damage.ts';
import { product } from '../arrays/numbers.ts';
import type { ByteSource } from '../byte-source.ts';
import { isComplex, shapeText } from '../npy/dtype.ts';
import { openArray, type NpzArray } from './array.ts';
import { findMembers } from './zip-directory.ts';

const REQUIRED = ['range_profiles', 'positions', 'range_to_mcp', 'center_frequency', 'bin_spacing'] as const;
const RASTERS = ['voxels', 'initial_image'] as const;

/** The inputs of a backprojection, under the names that the archive gives them. */
export type Contents = Record<(typeof REQUIRED)[number], NpzArray> &
  Partial<Record<(typeof RASTERS)[number], NpzArray>>;

const described = ({ name, shape }: NpzArray): string => `${name} has shape ${shapeText(shape)}`;

function checkTypes(path: string, contents: Contents): void {
  const { range_profiles: profiles, initial_image: initial } = contents;
  for (const array of Object.values(contents)) {
    if (array !== initial && isComplex(array.dtype) !== (array === profiles)) {
      const wanted = array === profiles ? 'complex64 or complex128' : 'real';
      throw new FileError(path, `${array.name} is ${array.dtype}; it must be ${wanted}`);
    }
  }
}

function checkPulseShapes(path: string, contents: Contents): void {
  const { range_profiles: profiles, positions, range_to_mcp: ranges } = contents;
  const [pulses, bins] = profiles.shape;
  if (profiles.shape.length !== 2 || pulses < 1 || bins < 2) {
    throw new FileError(
      path,
      `${described(profiles)}; it must be (pulses, bins), with at least 1 pulse and 2 bins`,
    );
  }
  requireAtMost(path, profiles.name, pulses, 'pulses', LIMITS.vectors);
  requireAtMost(path, profiles.name, bins, 'bins', LIMITS.samples);

  const requireShape = (array: NpzArray, fits: boolean, wanted: string): void => {
    if (!fits)
      throw new FileError(path, `${described(array)}, but ${described(profiles)}, so it must be ${wanted}`);
  };
  const triples = shapeText([pulses, 3]);
  requireShape(positions, shapeText(positions.shape) === triples, triples);
  const isVector = ({ shape }: NpzArray, length: number): boolean =>
    shape.length <= 2 && product(shape) === length && Math.max(1, ...shape) === length;
  requireShape(
    ranges,
    isVector(ranges, 1) || isVector(ranges, pulses),
    `one number or ${shapeText([pulses])}`,
  );
  for (const scalar of [contents.center_frequency, contents.bin_spacing]) {
    if (!isVector(scalar, 1))
      throw new FileError(path, `${described(scalar)}; it must be one number, of shape ()`);
  }
}

function checkRasterShapes(path: string, { voxels, initial_image: initial }: Contents): void {
  if (voxels && (voxels.shape.length !== 3 || voxels.shape[2] !== 3)) {
    throw new FileError(path, `${described(voxels)}; it must be (H, W, 3)`);
  }
  if (initial && voxels && shapeText(initial.shape) !== shapeText(voxels.shape.slice(0, 2))) {
    throw new FileError(
      path,
      `${described(initial)}, but ${described(voxels)}; they must be (H, W) and (H, W, 3)`,
    );
  }
  if (initial && initial.shape.length !== 2)
    throw new FileError(path, `${described(initial)}; it must be (H, W)`);
  const raster = voxels ?? initial;
  if (!raster) return;
  const [height, width] = raster.shape;
  if (height * width === 0) throw new FileError(path, `${described(raster)}, which has no pixels`);
  requireAtMost(path, raster.name, Math.max(height, width), 'pixels along one side', LIMITS.imageSide);
  requireAtMost(path, raster.name, height * width, 'pixels', LIMITS.imagePixels);
}

/** Reads the arrays' headers, and checks that their types and shapes fit together. */
export async function readContents(source: ByteSource): Promise<Contents> {
  const { path } = source;
  const names = [...REQUIRED, ...RASTERS];
  const members = await findMembers(
    source,
    names.map((name) => `${name}.npy`),
  );
  const missing = REQUIRED.filter((name) => !members.has(`${name}.npy`));
  if (missing.length > 0) {
    throw new FileError(path, `has no array named ${missing.join(' or ')}. It needs ${REQUIRED.join(', ')}.`);
  }
  const arrays: Partial<Contents> = {};
  for (const name of names) {
    const member = members.get(`${name}.npy`);
    // Panels side by side share rows, so a raster's reads keep stepping back.
    const access = RASTERS.some((raster) => raster === name) ? 'random' : 'ascending';
    if (member) arrays[name] = await openArray(path, name, member, access);
  }
  const contents = arrays as Contents;
  checkTypes(path, contents);
  checkPulseShapes(path, contents);
  checkRasterShapes(path, contents);
  return contents;
}
