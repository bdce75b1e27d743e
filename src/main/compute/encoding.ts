import { BIG_ENDIAN, FLOAT32, FLOAT64, INT16, INT8 } from '../../../kernels/layout.ts';
import type { SampleEncoding } from '../../shared/samples.ts';

const TYPE_CODES = { int8: INT8, int16: INT16, float32: FLOAT32, float64: FLOAT64 };

/** The number by which kernels know an encoding. */
export function encodingCode({ type, bigEndian }: SampleEncoding): number {
  return TYPE_CODES[type] + (bigEndian ? BIG_ENDIAN : 0);
}
