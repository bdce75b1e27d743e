import { FileError } from '../../../shared/errors.ts';
import { damaged } from '../arrays/damage.ts';
import { product } from '../arrays/numbers.ts';
import { readBytes, requireRange, type ByteSource } from '../byte-source.ts';
import { DTYPE_CODES, NPY_MAGIC, type Dtype } from './dtype.ts';

export interface NpyHeader {
  dtype: Dtype;
  bigEndian: boolean;
  /** Whether the first index varies fastest. */
  fortranOrder: boolean;
  shape: number[];
  dataOffset: number;
}

/** A numeric array's header is about 128 bytes; NumPy itself stops at 10,000. */
const MAX_HEADER_BYTES = 2 ** 16;

/** The header is a Python dictionary literal, with these three keys in any order. */
const DESCR = /['"]descr['"]\s*:\s*(?:['"]([<>|=]?)([^'"]{0,32})['"]|\[)/;
const FORTRAN_ORDER = /['"]fortran_order['"]\s*:\s*(True|False)/;
const SHAPE = /['"]shape['"]\s*:\s*\(([\d\sL,]*)\)/;

/** Reads the header of a `.npy` file of version 1, 2 or 3, and checks that all its data are there. */
export async function readNpyHeader(source: ByteSource): Promise<NpyHeader> {
  const { path } = source;
  if (source.size === 0) throw new FileError(path, 'is empty');
  const magic = await readBytes(source, 0, Math.min(source.size, NPY_MAGIC.length));
  if (!magic.equals(NPY_MAGIC)) throw new FileError(path, 'is not a NumPy array file');
  const preamble = await readBytes(source, 0, 12);
  const version = preamble[6];
  if (version < 1 || version > 3) {
    throw new FileError(path, `is a version ${version} NumPy file; versions 1 to 3 can be read`);
  }
  const [start, length] = version === 1 ? [10, preamble.readUInt16LE(8)] : [12, preamble.readUInt32LE(8)];
  if (length > MAX_HEADER_BYTES) throw damaged(path, `it claims a header of ${length} bytes`);
  const text = (await readBytes(source, start, length)).toString('latin1');

  const [descr, order, sides] = [DESCR, FORTRAN_ORDER, SHAPE].map((pattern) => pattern.exec(text));
  if (!descr || !order || !sides) throw damaged(path, 'its header lacks a type, an order or a shape');
  const code = descr[2] as string | undefined;
  const dtype = (Object.keys(DTYPE_CODES) as Dtype[]).find((name) => DTYPE_CODES[name] === code);
  if (!dtype) {
    const held = code === undefined ? 'records' : `values of type ${JSON.stringify(code)}`;
    throw new FileError(path, `holds ${held}. Save it as plain numbers, such as float64 or complex64.`);
  }
  const shape = (sides[1].match(/\d+/g) ?? []).map(Number);
  const dataBytes = product(shape) * Number(DTYPE_CODES[dtype].slice(1));
  if (![...shape, dataBytes].every(Number.isSafeInteger))
    throw damaged(path, 'its shape is impossibly large');
  requireRange(source, start + length, dataBytes);
  return {
    dtype,
    bigEndian: descr[1] === '>',
    fortranOrder: order[1] === 'True',
    shape,
    dataOffset: start + length,
  };
}
