import type { NumberType } from '../arrays/numbers.ts';

/** NumPy's numeric types, each with its kind and width in bytes as a header spells them. */
export const DTYPE_CODES = {
  int8: 'i1',
  uint8: 'u1',
  int16: 'i2',
  uint16: 'u2',
  int32: 'i4',
  uint32: 'u4',
  int64: 'i8',
  uint64: 'u8',
  float16: 'f2',
  float32: 'f4',
  float64: 'f8',
  complex64: 'c8',
  complex128: 'c16',
} as const;

export type Dtype = keyof typeof DTYPE_CODES;

export const NPY_MAGIC = Buffer.from('\x93NUMPY', 'latin1');

/** A shape as Python prints it: `()`, `(3,)`, `(3, 4)`. */
export const shapeText = (shape: readonly number[]): string =>
  `(${shape.join(', ')}${shape.length === 1 ? ',' : ''})`;

export const isComplex = (dtype: Dtype): dtype is 'complex64' | 'complex128' => dtype.startsWith('complex');

/** The type of a real value, or of each part of a complex one. */
export const partType = (dtype: Dtype): NumberType =>
  isComplex(dtype) ? ({ complex64: 'float32', complex128: 'float64' } as const)[dtype] : dtype;
