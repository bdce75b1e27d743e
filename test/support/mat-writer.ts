/** Writes version 5 MAT files from MathWorks' "MAT-File Format", sharing nothing with the reader. */
import { deflateSync } from 'node:zlib';

/** For each type: its element code, its class code and its typed array. */
const TYPES = {
  int8: [1, 8, Int8Array],
  uint8: [2, 9, Uint8Array],
  int16: [3, 10, Int16Array],
  uint16: [4, 11, Uint16Array],
  int32: [5, 12, Int32Array],
  uint32: [6, 13, Uint32Array],
  float32: [7, 7, Float32Array],
  float64: [9, 6, Float64Array],
  int64: [12, 14, BigInt64Array],
  uint64: [13, 15, BigUint64Array],
};
export const MAT_TYPES = Object.keys(TYPES);

/**
 * A value is `{ fields }`, `{ opaque: true }` or `{ real, imag?, dims?, type?, storedAs? }`.
 * `dims` defaults to a row, and `type` to float64.
 */
export function matBytes(variables, { bigEndian = false, compressed = false } = {}) {
  const pack = (type, values) => {
    const Values = TYPES[type][2];
    const bytes = Buffer.from(new Values(type.endsWith('int64') ? values.map(BigInt) : values).buffer);
    return bigEndian && Values.BYTES_PER_ELEMENT > 1 ? bytes[`swap${8 * Values.BYTES_PER_ELEMENT}`]() : bytes;
  };
  const element = (code, data) => {
    const small = data.length > 0 && data.length <= 4;
    const tag = pack('uint32', small ? [data.length * 65536 + code] : [code, data.length]);
    return Buffer.concat([tag, data], Math.ceil((tag.length + data.length) / 8) * 8);
  };
  const numbers = (type, values) => element(TYPES[type][0], pack(type, values));
  const text = (letters) => element(1, Buffer.from(letters));
  const matrix = (name, { fields, opaque, real, imag, dims, type = 'float64', storedAs = type }) => {
    const array = (flags, ...parts) => element(14, Buffer.concat([numbers('uint32', [flags, 0]), ...parts]));
    if (opaque) return array(17, text(name), text('MCOS'), text('string'), matrix('', { real: [1] }));
    const start = [numbers('int32', dims ?? [1, real?.length ?? 1]), text(name)];
    if (fields) {
      const names = Object.keys(fields).map((field) => field.padEnd(32, '\0'));
      const values = Object.values(fields).map((value) => matrix('', value));
      return array(2, ...start, numbers('int32', [32]), text(names.join('')), ...values);
    }
    const parts = (imag ? [real, imag] : [real]).map((part) => numbers(storedAs, part));
    return array(TYPES[type][1] + (imag ? 0x800 : 0), ...start, ...parts);
  };
  const body = Object.entries(variables).flatMap(([name, value]) => {
    if (!compressed) return [matrix(name, value)];
    const packed = deflateSync(matrix(name, value), { level: 1 });
    return [pack('uint32', [15, packed.length]), packed];
  });
  return Buffer.concat([
    Buffer.from('MATLAB 5.0 MAT-file'.padEnd(124)),
    pack('uint16', [0x0100, 0x4d49]),
    ...body,
  ]);
}
