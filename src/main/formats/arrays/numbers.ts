/** The real number types that files store, and their widths. */
export const NUMBER_BYTES = {
  int8: 1,
  uint8: 1,
  int16: 2,
  uint16: 2,
  int32: 4,
  uint32: 4,
  int64: 8,
  uint64: 8,
  float16: 2,
  float32: 4,
  float64: 8,
} as const;

export type NumberType = keyof typeof NUMBER_BYTES;

export interface NumberEncoding {
  type: NumberType;
  bigEndian: boolean;
}

export type Floats = Float32Array | Float64Array;

export const product = (factors: readonly number[]): number => factors.reduce((a, b) => a * b, 1);

/** IEEE 754 binary16: a sign, 5 bits of exponent and 10 of fraction. */
function fromFloat16(bits: number): number {
  const sign = bits & 0x8000 ? -1 : 1;
  const exponent = (bits >> 10) & 0x1f;
  const fraction = (bits & 0x3ff) / 1024;
  if (exponent === 0x1f) return fraction === 0 ? sign * Infinity : NaN;
  return sign * (exponent === 0 ? fraction * 2 ** -14 : (1 + fraction) * 2 ** (exponent - 15));
}

const DECODERS: Record<NumberType, (bytes: ArrayBuffer) => ArrayLike<number>> = {
  int8: (bytes) => new Int8Array(bytes),
  uint8: (bytes) => new Uint8Array(bytes),
  int16: (bytes) => new Int16Array(bytes),
  uint16: (bytes) => new Uint16Array(bytes),
  int32: (bytes) => new Int32Array(bytes),
  uint32: (bytes) => new Uint32Array(bytes),
  int64: (bytes) => Float64Array.from(new BigInt64Array(bytes), Number),
  uint64: (bytes) => Float64Array.from(new BigUint64Array(bytes), Number),
  float16: (bytes) => Float32Array.from(new Uint16Array(bytes), fromFloat16),
  float32: (bytes) => new Float32Array(bytes),
  float64: (bytes) => new Float64Array(bytes),
};

/** The numbers in `bytes`, which this takes over. Every platform that Echoform runs on is little-endian. */
export function decodeNumbers(bytes: ArrayBuffer, { type, bigEndian }: NumberEncoding): ArrayLike<number> {
  const width = NUMBER_BYTES[type];
  if (bigEndian && width !== 1)
    Buffer.from(bytes)[({ 2: 'swap16', 4: 'swap32', 8: 'swap64' } as const)[width]]();
  return DECODERS[type](bytes);
}
