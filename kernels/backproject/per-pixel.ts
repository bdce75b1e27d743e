import { cosTurns, sinTurns } from '../common/phasor';
import {
  COMPLEX,
  highHalves,
  LANES,
  lowHalves,
  lowLanes,
  mul,
  productIm,
  productRe,
  REAL,
  splat,
} from '../common/simd';
import {
  BIN_OFFSET,
  BINS_PER_M,
  FIRST_BIN,
  GUARD_BINS,
  LAST_BIN,
  PHASE_TABLE_FINE,
  TURNS_PER_M,
} from '../layout';
import { accumulate, PLANE } from './accumulate';
import { isMonostatic, isStretched, pathTo, spread } from './path';
import { apertureWeight, SPARE } from './tile';

// Backprojection to any positions. One sweep finds each pixel's bin and phase from ranges of type `T`, and a
// second adds the echoes.

const BINS: usize = SPARE;
const FRACTIONS: usize = SPARE + PLANE;
const TURNS: usize = SPARE + 2 * PLANE;
const ADDRESSES: usize = SPARE + 3 * PLANE;

function storeReals<T>(address: usize, values: v128): void {
  if (sizeof<T>() == REAL) v128.store(address, values);
  else v128.store64_lane(address, f32x4.demote_f64x2_zero(values), 0);
}

/** Stores whole numbers as int32. Adding 1.5 times a power of two leaves them in the lowest bits. */
function storeIntegers<T>(address: usize, values: v128): void {
  if (sizeof<T>() == 4) v128.store(address, i32x4.trunc_sat_f32x4_s(values));
  else {
    const bits = f64x2.add(values, f64x2.splat(6755399441055744.0));
    v128.store64_lane(address, v128.shuffle<i32>(bits, bits, 0, 2, 0, 2), 0);
  }
}

export function locate<T>(pulse: usize, positions: usize, pixels: i32, tabled: bool, scratch: usize): void {
  const monostatic = isMonostatic(pulse),
    stretched = isStretched(pulse);
  const plane = usize(pixels) * sizeof<T>();
  const binsPerM = spread<T>(pulse, BINS_PER_M),
    binOffset = spread<T>(pulse, BIN_OFFSET);
  const firstBin = spread<T>(pulse, FIRST_BIN),
    lastBin = spread<T>(pulse, LAST_BIN);
  const turnsPerM = spread<T>(pulse, TURNS_PER_M);
  const turnsPerBin = v128.div<T>(turnsPerM, binsPerM);
  for (let pixel: usize = 0; pixel < usize(pixels); pixel += 16 / sizeof<T>()) {
    const path = pathTo<T>(pulse, positions + pixel * sizeof<T>(), plane, monostatic, stretched);
    const bin = v128.add<T>(v128.mul<T>(path, binsPerM), binOffset);
    const inSwath = v128.and(v128.ge<T>(bin, firstBin), v128.le<T>(bin, lastBin));
    const whole = v128.floor<T>(bin),
      fraction = v128.and(v128.sub<T>(bin, whole), inSwath);
    const turns = tabled
      ? v128.mul<T>(fraction, turnsPerBin)
      : v128.and(v128.mul<T>(path, turnsPerM), inSwath);
    storeIntegers<T>(
      scratch + BINS + 4 * pixel,
      v128.bitselect(whole, v128.splat<T>(<T>-GUARD_BINS), inSwath),
    );
    storeReals<T>(scratch + FRACTIONS + pixel * REAL, fraction);
    storeReals<T>(scratch + TURNS + pixel * REAL, v128.sub<T>(turns, v128.nearest<T>(turns)));
  }
}

/** Part `part` (0 real, 1 imaginary) of the table entries at `entries`. */
function tablePart(table: usize, entries: v128, part: usize): v128 {
  const a = table + usize(i32x4.extract_lane(entries, 0)) * COMPLEX,
    b = table + usize(i32x4.extract_lane(entries, 1)) * COMPLEX;
  if (DOUBLE) return f64x2(load<f64>(a + part * REAL), load<f64>(b + part * REAL));
  const c = table + usize(i32x4.extract_lane(entries, 2)) * COMPLEX,
    d = table + usize(i32x4.extract_lane(entries, 3)) * COMPLEX;
  const ab = lowLanes(v128.load64_zero(a), v128.load64_zero(b)),
    cd = lowLanes(v128.load64_zero(c), v128.load64_zero(d));
  return part == 0 ? lowHalves(ab, cd) : highHalves(ab, cd);
}

/** Adds the echoes that `locate` found. `phases` and `window` are 0 where there is no such table. */
export function addLocated(
  row: usize,
  pixels: i32,
  phases: usize,
  pulseNumber: i32,
  window: usize,
  scratch: usize,
): void {
  const number = splat(f64(pulseNumber)),
    rowStart = i32x4.splat(i32(row));
  for (let pixel: usize = 0; pixel < usize(pixels); pixel += LANES) {
    const sums = scratch + pixel * REAL;
    const bins = v128.load(scratch + 4 * pixel, BINS),
      turns = v128.load(sums, TURNS);
    let re = cosTurns(turns),
      im = sinTurns(turns);
    if (phases != 0) {
      const shifted = i32x4.add(bins, i32x4.splat(GUARD_BINS));
      const fine = v128.and(shifted, i32x4.splat(PHASE_TABLE_FINE - 1));
      const coarse = i32x4.add(i32x4.shr_u(shifted, ctz(PHASE_TABLE_FINE)), i32x4.splat(PHASE_TABLE_FINE));
      const fineRe = tablePart(phases, fine, 0),
        fineIm = tablePart(phases, fine, 1);
      const coarseRe = tablePart(phases, coarse, 0),
        coarseIm = tablePart(phases, coarse, 1);
      const binRe = productRe(fineRe, fineIm, coarseRe, coarseIm),
        binIm = productIm(fineRe, fineIm, coarseRe, coarseIm);
      const turnedRe = productRe(re, im, binRe, binIm);
      im = productIm(re, im, binRe, binIm);
      re = turnedRe;
    }
    if (window != 0) {
      const weight = apertureWeight(sums, number, window);
      re = mul(re, weight);
      im = mul(im, weight);
    }
    const list = scratch + ADDRESSES;
    v128.store(list, i32x4.add(i32x4.shl(bins, ctz(i32(COMPLEX))), rowStart));
    accumulate(list, v128.load(sums, FRACTIONS), re, im, sums);
  }
}
