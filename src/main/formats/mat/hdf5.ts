import type * as H5 from 'h5wasm/node';
import { FileError } from '../../../shared/errors.ts';
import { damaged } from '../arrays/damage.ts';

export type Hdf5 = typeof H5;

const STDERR = 2;

interface EmscriptenFiles {
  write: (
    stream: { fd: number },
    heap: Int8Array,
    offset: number,
    length: number,
    ...rest: unknown[]
  ) => number;
}

let loading: Promise<Hdf5> | undefined;
/** What HDF5 has printed during the current call; absent between calls. */
let complaints: string[] | undefined;

/**
 * A failed HDF5 call prints its error stack and returns as if all were well, so that text is diverted and taken
 * as the failure. The library's own throwing handler needs a /tmp, and skips the call's cleaning up.
 */
function divertComplaints(files: EmscriptenFiles): void {
  const { write } = files;
  files.write = (stream, heap, offset, length, ...rest) => {
    if (stream.fd !== STDERR || !complaints) return write.call(files, stream, heap, offset, length, ...rest);
    complaints.push(Buffer.from(heap.buffer, heap.byteOffset + offset, length).toString('latin1'));
    return length;
  };
}

async function load(): Promise<Hdf5> {
  // Emscripten keeps the `console.error` that it finds on starting, and warns through it of damaged files.
  const { error } = console;
  console.error = (...parts: unknown[]) => {
    if (complaints === undefined) error(...parts);
  };
  try {
    const hdf5 = await import('h5wasm/node');
    divertComplaints((await hdf5.ready).FS as unknown as EmscriptenFiles);
    return hdf5;
  } finally {
    console.error = error;
  }
}

/** Loads the library, which is large, on first need. Its Node build reads straight from the disk. */
export const loadHdf5 = (): Promise<Hdf5> => (loading ??= load());

/** Runs calls into HDF5, and words a failure as one line about the file. */
export function guarded<T>(path: string, calls: () => T): T {
  const heard: string[] = (complaints = []);
  try {
    const result = calls();
    if (heard.length === 0) return result;
  } catch (error) {
    if (error instanceof FileError && heard.length === 0) throw error;
  } finally {
    complaints = undefined;
  }
  const truncated = heard.join('').includes('truncated file');
  throw damaged(path, `its HDF5 contents ${truncated ? 'are truncated' : 'cannot be read'}`);
}

/**
 * A rectangle of a dataset's bytes, made little-endian. `Dataset.slice` would make an object of every
 * complex value.
 */
export function readSlab(
  { Module }: Hdf5,
  dataset: H5.Dataset,
  start: number[],
  count: number[],
): ArrayBuffer {
  const size = count.reduce((bytes, side) => bytes * side, dataset.metadata.size);
  const pointer = Module._malloc(size);
  if (pointer === 0) throw new RangeError(`HDF5 cannot allocate ${size} bytes`);
  try {
    const strides = count.map(() => 1n);
    const { file_id: file, path } = dataset;
    Module.get_dataset_data(file, path, count.map(BigInt), start.map(BigInt), strides, BigInt(pointer));
    return Module.HEAPU8.slice(pointer, pointer + size).buffer;
  } finally {
    Module._free(pointer);
  }
}
