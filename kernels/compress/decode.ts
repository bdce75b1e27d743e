import { lowHalves, splat, less } from '../common/simd';
import { BIG_ENDIAN, FLOAT32, INT16, INT8 } from '../layout';

// Reads one vector of interleaved samples: two in float32, or one in the DOUBLE build.

export function sampleBytes(encoding: i32): usize {
  return 2 << (encoding >> 1);
}

/** The byte order for `readSamples`: each part of a big-endian sample is reversed. */
export function byteOrder(encoding: i32): v128 {
  const flip = encoding & BIG_ENDIAN ? i32(sampleBytes(encoding)) / 2 - 1 : 0;
  return v128.xor(i8x16(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15), i8x16.splat(i8(flip)));
}

function fromIntegers(parts: v128): v128 {
  const wide = i32x4.extend_low_i16x8_s(parts);
  return DOUBLE ? f64x2.convert_low_i32x4_s(wide) : f32x4.convert_i32x4_s(wide);
}

export function readSamples(address: usize, type: i32, order: v128): v128 {
  const stored = v128.swizzle(v128.load(address), order);
  if (type == FLOAT32) return DOUBLE ? f64x2.promote_low_f32x4(stored) : stored;
  if (type == INT16) return fromIntegers(stored);
  if (type == INT8) return fromIntegers(i16x8.extend_low_i8x16_s(stored));
  if (DOUBLE) return stored;
  const next = v128.swizzle(v128.load(address, 16), order);
  return lowHalves(f32x4.demote_f64x2_zero(stored), f32x4.demote_f64x2_zero(next));
}

/** All ones in each lane that is neither NaN nor infinite. */
export function finite(values: v128): v128 {
  return less(DOUBLE ? f64x2.abs(values) : f32x4.abs(values), splat(Infinity));
}
