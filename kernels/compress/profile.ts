import { clear, COMPLEX, field, LANES, madd, mul, VECTOR } from '../common/simd';
import { BANDS, BIG_ENDIAN, FIRST_POINT, GUARD_BINS } from '../layout';
import { byteOrder, finite, readSamples, sampleBytes } from './decode';
import { centreOf } from './transform';

// The two ways in which a row of the profile table is filled.

function clearGuard(row: usize): void {
  clear(row - GUARD_BINS * COMPLEX, GUARD_BINS * COMPLEX);
}

/** The point at `address`, repeated to fill a vector. */
function pointAt(address: usize): v128 {
  return DOUBLE ? v128.load(address) : v128.load64_splat(address);
}

function filterRow(taps: i32, coarse: usize, count: i32, factor: i32, filter: usize, row: usize): void {
  const phaseBytes = usize(taps) * VECTOR;
  const filterEnd = filter + usize(factor / (LANES / 2)) * phaseBytes;
  let to = row;
  for (let from = coarse; from < coarse + usize(count) * COMPLEX; from += COMPLEX) {
    const c0 = pointAt(from),
      c1 = pointAt(from + COMPLEX),
      c2 = pointAt(from + 2 * COMPLEX),
      c3 = pointAt(from + 3 * COMPLEX);
    const c4 = taps > 4 ? pointAt(from + 4 * COMPLEX) : c0,
      c5 = taps > 4 ? pointAt(from + 5 * COMPLEX) : c0;
    const c6 = taps > 6 ? pointAt(from + 6 * COMPLEX) : c0,
      c7 = taps > 6 ? pointAt(from + 7 * COMPLEX) : c0;
    for (let phase = filter; phase < filterEnd; phase += phaseBytes) {
      let sum = madd(c1, v128.load(phase, VECTOR), mul(c0, v128.load(phase)));
      sum = madd(c3, v128.load(phase, 3 * VECTOR), madd(c2, v128.load(phase, 2 * VECTOR), sum));
      if (taps > 4) sum = madd(c5, v128.load(phase, 5 * VECTOR), madd(c4, v128.load(phase, 4 * VECTOR), sum));
      if (taps > 6) sum = madd(c7, v128.load(phase, 7 * VECTOR), madd(c6, v128.load(phase, 6 * VECTOR), sum));
      v128.store(to, sum);
      to += VECTOR;
    }
  }
}

/**
 * Makes `factor` bins from each of `count` runs of 4, 6 or 8 `coarse` points. For each vector of bins, `filter`
 * holds one vector of weights for each tap.
 */
export function upsample(coarse: usize, count: i32, taps: i32, factor: i32, filter: usize, row: usize): void {
  clearGuard(row);
  if (taps == 4) filterRow(4, coarse, count, factor, filter, row);
  else if (taps == 6) filterRow(6, coarse, count, factor, filter, row);
  else filterRow(8, coarse, count, factor, filter, row);
}

/**
 * Copies a stored profile from the pulse's FIRST_POINT on, padding with zeros to an even `bins`. Returns whether any
 * number was taken as zero for not being finite.
 */
export function copyProfile(
  pulse: usize,
  samples: usize,
  encoding: i32,
  rowLength: i32,
  bins: i32,
  row: usize,
): bool {
  clearGuard(row);
  const bytes = sampleBytes(encoding),
    order = byteOrder(encoding);
  const band = pulse + 8 * BANDS;
  const first = centreOf(band, rowLength) + i32(field(pulse, FIRST_POINT));
  const stored = min(bins, rowLength - (first % rowLength));
  let sound = true;
  for (let bin = 0; bin < bins; bin += LANES / 2) {
    const present = i32x4.lt_s(DOUBLE ? i32x4.splat(0) : i32x4(0, 0, 1, 1), i32x4.splat(stored - bin));
    const values = v128.and(
      readSamples(samples + usize(first + bin) * bytes, encoding & ~BIG_ENDIAN, order),
      present,
    );
    sound = sound && i32x4.all_true(finite(values));
    v128.store(row + usize(bin) * COMPLEX, v128.and(values, finite(values)));
  }
  return !sound;
}
