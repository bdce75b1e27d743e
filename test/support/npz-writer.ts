import { crc32, deflateRawSync } from 'node:zlib';

/** A `.npy` file around a typed array. Its header is unpadded, with keys in an order that NumPy does not use. */
export function npyBytes(descr, shape, values, fortranOrder = false) {
  const sides = shape.map((side) => `${side},`).join('');
  const header = `{'shape': (${sides}), 'fortran_order': ${fortranOrder ? 'True' : 'False'}, 'descr': '${descr}'}\n`;
  const preamble = Buffer.from([0x93, ...Buffer.from('NUMPY'), 1, 0, header.length, 0]);
  return Buffer.concat([preamble, Buffer.from(header), new Uint8Array(values.buffer)]);
}

/** Little-endian fields, each `[bytes, value]`. */
const record = (...fields) =>
  Buffer.concat(fields.map(([size, value]) => Buffer.from(BigUint64Array.of(BigInt(value)).buffer, 0, size)));

/** A ZIP archive of `.npy` members, by PKWARE's APPNOTE. `claims` overrides a member's `size` or `method`. */
export function npzBytes(arrays, { compressed = false, claims = {} } = {}) {
  const body = [];
  const directory = [];
  const sizeOf = (parts) => parts.reduce((sum, part) => sum + part.length, 0);
  for (const [key, bytes] of Object.entries(arrays).filter(([, bytes]) => bytes)) {
    const name = Buffer.from(`${key}.npy`);
    const packed = compressed ? deflateRawSync(bytes, { level: 1 }) : bytes;
    const { size = bytes.length, method = compressed ? 8 : 0 } = claims[key] ?? {};
    const shared = record(
      [2, 20],
      [2, 0],
      [2, method],
      [4, 0],
      [4, crc32(bytes)],
      [4, packed.length],
      [4, size],
      [2, name.length],
      [2, 0],
    );
    directory.push(record([4, 0x02014b50], [2, 20]), shared, record([6, 0], [4, 0], [4, sizeOf(body)]), name);
    body.push(record([4, 0x04034b50]), shared, name, packed);
  }
  const count = body.length / 4;
  const end = record(
    [4, 0x06054b50],
    [4, 0],
    [2, count],
    [2, count],
    [4, sizeOf(directory)],
    [4, sizeOf(body)],
    [2, 0],
  );
  return Buffer.concat([...body, ...directory, end]);
}
