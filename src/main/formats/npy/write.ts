import { DTYPE_CODES, NPY_MAGIC, shapeText, type Dtype } from './dtype.ts';

/** The magic string, the version and the header's length. */
const PREAMBLE_BYTES = 10;
const DATA_ALIGNMENT_BYTES = 64;

/** The version 1.0 header of a little-endian array in C order. The data follow it directly. */
export function npyHeader(dtype: Dtype, shape: readonly number[]): Uint8Array {
  const code = DTYPE_CODES[dtype];
  const byteOrder = code.endsWith('1') ? '|' : '<';
  const fields = `{'descr': '${byteOrder}${code}', 'fortran_order': False, 'shape': ${shapeText(shape)}, }`;
  const size = Math.ceil((PREAMBLE_BYTES + fields.length + 1) / DATA_ALIGNMENT_BYTES) * DATA_ALIGNMENT_BYTES;
  const header = Buffer.alloc(size, ' ');
  header.set([...NPY_MAGIC, 1, 0]);
  header.writeUInt16LE(size - PREAMBLE_BYTES, 8);
  header.write(fields, PREAMBLE_BYTES, 'latin1');
  header.write('\n', size - 1, 'latin1');
  return header;
}
