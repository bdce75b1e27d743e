import { FileError } from '../../../shared/errors.ts';
import { SPEED_OF_LIGHT_MPS } from '../../../shared/geometry/constants.ts';
import { banded, signalOf, widenToComplex } from '../arrays/blocks.ts';
import type { ByteSource } from '../byte-source.ts';
import type { Collect, PhaseHistory, Raster, Vectors } from '../collect.ts';
import { isComplex } from '../npy/dtype.ts';
import { readWhole, type NpzArray } from './array.ts';
import { readContents, type Contents } from './contents.ts';

const CHANNEL = '1';

async function readPositive(path: string, array: NpzArray): Promise<Float64Array> {
  const values = await readWhole(array);
  const wrong = values.find((value) => value <= 0);
  if (wrong !== undefined) throw new FileError(path, `${array.name} holds ${wrong}; it must be positive`);
  return values;
}

async function readVectors(path: string, contents: Contents): Promise<Vectors> {
  const [count, bins] = contents.range_profiles.shape;
  const [centreHz] = await readPositive(path, contents.center_frequency);
  const [binSpacingM] = await readPositive(path, contents.bin_spacing);
  const rangesM = await readPositive(path, contents.range_to_mcp);
  const positionsM = await readWhole(contents.positions);
  const finite = (value: number): number => {
    if (Number.isFinite(value)) return value;
    throw new FileError(path, 'center_frequency, bin_spacing or range_to_mcp is too extreme to compute with');
  };
  const each = (value: number): Float64Array => new Float64Array(count).fill(finite(value));
  const stepS = (2 * binSpacingM) / SPEED_OF_LIGHT_MPS;
  const firstS = -Math.floor(bins / 2) * stepS;
  return {
    count,
    row: new Uint32Array(count).map((_, row) => row),
    txM: positionsM,
    rcvM: positionsM,
    referencePathM: rangesM.length === 1 ? each(2 * rangesM[0]) : rangesM.map((rangeM) => finite(2 * rangeM)),
    sc0: each(firstS),
    scss: each(stepS),
    fx1Hz: each(centreHz - 1 / (2 * stepS)),
    fx2Hz: each(centreHz + 1 / (2 * stepS)),
    toa1S: each(firstS),
    toa2S: each(firstS + (bins - 1) * stepS),
    ampSF: each(1),
  };
}

/** `pixelLength` is 3 for positions, and 2 for an image, whose real values gain an imaginary part. */
function rasterOf(array: NpzArray, pixelLength: 2 | 3): Raster {
  return {
    height: array.shape[0],
    width: array.shape[1],
    async read({ row, col, width, height }) {
      const values = new Float64Array(width * height * pixelLength);
      await array.read({ start: row, count: height }, { start: col, count: width }, values);
      if (pixelLength === 2 && !isComplex(array.dtype)) widenToComplex(values, width * height);
      return values;
    },
  };
}

function historyOf(contents: Contents, vectors: Vectors): PhaseHistory {
  const { range_profiles: profiles, voxels, initial_image: initial } = contents;
  const [pulses, bins] = profiles.shape;
  // In Fortran order any block of pulses takes a read for each bin, so blocks are made as tall as possible.
  const read = profiles.fortranOrder ? banded(profiles.read, pulses, 2, pulses) : profiles.read;
  return {
    domain: 'profiles',
    sgn: -1,
    vectors,
    signal: signalOf(profiles.dtype === 'complex64' ? 'float32' : 'float64', bins, read),
    ...(voxels && { voxels: rasterOf(voxels, 3) }),
    ...(initial && { initialImage: rasterOf(initial, 2) }),
    notices: [],
  };
}

/** Opens range profiles saved by `numpy.savez` or `savez_compressed`. On success it owns `source`. */
export async function openNpz(source: ByteSource): Promise<Collect> {
  const { path } = source;
  const contents = await readContents(source);
  const closeArrays = () => Promise.all(Object.values(contents).map((array) => array.close()));
  const vectors = await readVectors(path, contents).catch(async (error: unknown) => {
    await closeArrays();
    throw error;
  });
  return {
    label: path,
    paths: [path],
    format: 'NumPy range profiles',
    identity: {},
    channels: [{ id: CHANNEL, vectors: vectors.count, samples: contents.range_profiles.shape[1] }],
    referenceChannel: CHANNEL,
    openChannel: () => Promise.resolve(historyOf(contents, vectors)),
    async close() {
      await closeArrays();
      await source.close();
    },
  };
}
