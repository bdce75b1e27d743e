import type { Dataset, Metadata } from 'h5wasm/node';
import { FileError } from '../../../shared/errors.ts';
import { banded, type BlockReader } from '../arrays/blocks.ts';
import { damaged, requireAtMost } from '../arrays/damage.ts';
import { MAX_DEFLATE_RATIO } from '../arrays/inflate.ts';
import {
  decodeNumbers,
  NUMBER_BYTES,
  product,
  type NumberEncoding,
  type NumberType,
} from '../arrays/numbers.ts';
import { guarded, readSlab, type Hdf5 } from './hdf5.ts';
import type { MatValue } from './values.ts';

export interface Container {
  hdf5: Hdf5;
  path: string;
  size: number;
}

const H5T_INTEGER = 0;
const H5T_FLOAT = 1;
const SLAB_BYTES = 2 ** 26;
/** Spreads the cost of a call where chunks are thin. */
const MIN_BAND_COLUMNS = 256;
/** HDF5 unpacks a chunk whole. MATLAB's are about 64 KiB. */
const MAX_CHUNK_BYTES = 2 ** 28;
/** Deflate and its usual companions, shuffle and Fletcher-32. */
const KNOWN_FILTERS = [1, 2, 3];

function encodingOf({ type, size, signed }: Metadata): NumberEncoding | undefined {
  if (type !== H5T_INTEGER && type !== H5T_FLOAT) return undefined;
  const name = `${type === H5T_FLOAT ? 'float' : signed ? 'int' : 'uint'}${8 * size}`;
  return name in NUMBER_BYTES ? { type: name as NumberType, bigEndian: false } : undefined;
}

/** A complex value is a record of two like numbers, `real` then `imag`. */
function complexEncodingOf({ compound_type: record, size }: Metadata): NumberEncoding | undefined {
  if (record?.members.map(({ name }) => name).join() !== 'real,imag') return undefined;
  const [real, imag] = record.members;
  const packed = real.offset === 0 && imag.offset === real.size && size === 2 * real.size;
  const alike = real.type === imag.type && real.size === imag.size && real.littleEndian === imag.littleEndian;
  return packed && alike ? encodingOf(real) : undefined;
}

function checkStorage({ path, size }: Container, dataset: Dataset, shape: number[]): void {
  const { size: itemBytes, chunks } = dataset.metadata;
  const filter = dataset.filters.find(({ id }) => !KNOWN_FILTERS.includes(id));
  if (filter)
    throw new FileError(path, `${dataset.path} uses HDF5 filter ${filter.id}. Save it with gzip or none.`);
  const bytes = product(shape) * itemBytes;
  if (bytes > size * MAX_DEFLATE_RATIO) {
    throw damaged(path, `${dataset.path} claims ${bytes} bytes, more than the file can hold`);
  }
  requireAtMost(path, dataset.path, product(chunks ?? []) * itemBytes, 'bytes in one chunk', MAX_CHUNK_BYTES);
}

/** HDF5 lists dimensions slowest first, so a dataset's shape is MATLAB's size reversed. */
export function loadNumeric(container: Container, dataset: Dataset): MatValue {
  const { hdf5, path } = container;
  const { metadata } = dataset;
  const { shape, chunks } = metadata;
  const complexEncoding = complexEncodingOf(metadata);
  const encoding = complexEncoding ?? encodingOf(metadata);
  if (!encoding || !shape?.length) return { kind: 'other' };
  checkStorage(container, dataset, shape);
  const parts = complexEncoding ? 2 : 1;
  const outer = shape.slice(0, -1);
  /** The columns of one matrix. An array of more dimensions is a stack of such pages. */
  const pageColumns = product(outer.slice(-1));

  const read: BlockReader = async (columns, rows, target) => {
    const slabColumns = Math.ceil(SLAB_BYTES / (rows.count * metadata.size));
    for (let done = 0; done < columns.count;) {
      const column = columns.start + done;
      const count = Math.min(columns.count - done, pageColumns - (column % pageColumns), slabColumns);
      const start = outer.map((side, axis) => Math.floor(column / product(outer.slice(axis + 1))) % side);
      const sides = outer.map((_, axis) => (axis === outer.length - 1 ? count : 1));
      const bytes = guarded(path, () =>
        readSlab(hdf5, dataset, [...start, rows.start], [...sides, rows.count]),
      );
      target.set(decodeNumbers(bytes, encoding), done * rows.count * parts);
      done += count;
      // HDF5's calls block; progress reports and cancellation get their turn here.
      await new Promise(setImmediate);
    }
  };
  // Each call unpacks every chunk that it touches, so whole rows of chunks are read and remembered.
  const chunkColumns = chunks?.at(-2);
  return {
    kind: 'numeric',
    dims: [...shape.toReversed(), ...(shape.length === 1 ? [1] : [])],
    type: encoding.type,
    complex: parts === 2,
    read: chunkColumns
      ? banded(read, product(outer), parts, chunkColumns * Math.ceil(MIN_BAND_COLUMNS / chunkColumns))
      : read,
  };
}
