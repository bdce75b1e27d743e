import { resolve } from 'node:path';
import type * as H5 from 'h5wasm/node';
import { FileError } from '../../../shared/errors.ts';
import { damaged } from '../arrays/damage.ts';

export type Hdf5 = typeof H5;

const STDERR = 2;
/** Emscripten numbers errors as WASI does. */
const EACCES = 2;

interface EmscriptenFiles {
  ErrnoError: new (errno: number) => Error;
  open: (path: string, ...rest: unknown[]) => unknown;
  write: (
    stream: { fd: number },
    heap: Int8Array,
    offset: number,
    length: number,
    ...rest: unknown[]
  ) => number;
}

interface Call {
  /** The one file that HDF5 may open. */
  absolutePath: string;
  /** What HDF5 has printed. */
  complaints: string[];
  /** Whether it has asked for any other file. */
  strayed: boolean;
}

let loading: Promise<Hdf5> | undefined;
/** Absent between calls. */
let call: Call | undefined;

/**
 * A failed HDF5 call prints its error stack and returns as if all were well, so that text is diverted and taken
 * as the failure. The library's own throwing handler needs a /tmp, and skips the call's cleaning up.
 */
function divertComplaints(files: EmscriptenFiles): void {
  const { write } = files;
  files.write = (stream, heap, offset, length, ...rest) => {
    if (stream.fd !== STDERR || !call) return write.call(files, stream, heap, offset, length, ...rest);
    call.complaints.push(Buffer.from(heap.buffer, heap.byteOffset + offset, length).toString('latin1'));
    return length;
  };
}

/**
 * External links, external storage and virtual datasets name other files, whose bytes would end up in the image.
 * The library does not report all three, but it opens every file here.
 */
function confineToInput(files: EmscriptenFiles): void {
  const { open } = files;
  files.open = (path, ...rest) => {
    if (!call || resolve(path) === call.absolutePath) return open.call(files, path, ...rest);
    call.strayed = true;
    throw new files.ErrnoError(EACCES);
  };
}

async function load(): Promise<Hdf5> {
  // Emscripten keeps the `console.error` that it finds on starting, and warns through it of damaged files.
  const { error } = console;
  console.error = (...parts: unknown[]) => {
    if (call === undefined) error(...parts);
  };
  try {
    const hdf5 = await import('h5wasm/node');
    const library = await hdf5.ready;
    // HDF5 would search these folders for code to run an unknown filter.
    library.get_plugin_search_paths().forEach(() => library.remove_plugin_search_path(0));
    const files = library.FS as unknown as EmscriptenFiles;
    divertComplaints(files);
    confineToInput(files);
    return hdf5;
  } finally {
    console.error = error;
  }
}

/** Loads the library, which is large, on first need. Its Node build reads straight from the disk. */
export const loadHdf5 = (): Promise<Hdf5> => (loading ??= load());

/** Runs calls into HDF5, and words a failure as one line about the file. */
export function guarded<T>(path: string, calls: () => T): T {
  const current: Call = (call = { absolutePath: resolve(path), complaints: [], strayed: false });
  const clean = (): boolean => current.complaints.length === 0 && !current.strayed;
  try {
    const result = calls();
    if (clean()) return result;
  } catch (error) {
    if (error instanceof FileError && clean()) throw error;
  } finally {
    call = undefined;
  }
  if (current.strayed) {
    throw new FileError(path, 'keeps data in other files, which are never read. Save it as one whole file.');
  }
  const truncated = current.complaints.join('').includes('truncated file');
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
