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
  VECTOR,
} from '../common/simd';
import {
  BIN_OFFSET,
  BINS_PER_M,
  FIRST_BIN,
  GUARD_BINS,
  LAST_BIN,
  PER_PIXEL_TILE_PIXELS,
  PHASE_TABLE_FINE,
  TURNS_PER_M,
} from '../layout';
import { accumulate } from './accumulate';
import { findPaths, spread } from './path';
import { apertureWeights, SPARE } from './tile';

// Backprojection to any positions, as a series of short loops over the tile, with ranges of type `T`.

const ROOM: usize = 8 * PER_PIXEL_TILE_PIXELS + 64;
const PATHS: usize = SPARE;
/** Each pixel's bin, as int32. It is then turned into an address. */
const BINS: usize = SPARE + 2 * ROOM;
const FRACTIONS: usize = SPARE + 3 * ROOM;
/** Holds turns before it holds their cosines. */
const PHASOR_RE: usize = SPARE + 4 * ROOM;
// These two take over the room of the paths.
const PHASOR_IM: usize = PATHS;
const WEIGHTS: usize = PATHS + ROOM;

/** Adding this to a whole float64 leaves it in the low 32 bits. */
const INTEGER_BIAS = memory.data<f64>([6755399441055744.0]);

function storeReals<T>(address: usize, values: v128): void {
  if (sizeof<T>() == REAL) v128.store(address, values);
  else v128.store64_lane(address, f32x4.demote_f64x2_zero(values), 0);
}

function storeIntegers<T>(address: usize, values: v128): void {
  if (sizeof<T>() == 4) v128.store(address, i32x4.trunc_sat_f32x4_s(values));
  else {
    const bits = f64x2.add(values, v128.load64_splat(INTEGER_BIAS));
    v128.store64_lane(address, v128.shuffle<i32>(bits, bits, 0, 2, 0, 2), 0);
  }
}

/** Finds each pixel's bin and turns of carrier: all of them, or only those past the bin if they are `tabled`. */
export function locate<T>(pulse: usize, positions: usize, pixels: i32, tabled: bool, scratch: usize): void {
  findPaths<T>(pulse, positions, usize(pixels) * sizeof<T>(), scratch + PATHS);
  const binsPerM = spread<T>(pulse, BINS_PER_M),
    binOffset = spread<T>(pulse, BIN_OFFSET);
  const firstBin = spread<T>(pulse, FIRST_BIN),
    lastBin = spread<T>(pulse, LAST_BIN);
  const turnsPerM = spread<T>(pulse, TURNS_PER_M),
    turnsPerBin = v128.div<T>(turnsPerM, binsPerM);
  const guard = v128.splat<T>(<T>-GUARD_BINS);
  for (let pixel: usize = 0; pixel < usize(pixels); pixel += VECTOR / sizeof<T>()) {
    const path = v128.load(scratch + pixel * sizeof<T>(), PATHS);
    const bin = v128.relaxed_madd<T>(path, binsPerM, binOffset);
    const inSwath = v128.and(v128.ge<T>(bin, firstBin), v128.le<T>(bin, lastBin));
    const whole = v128.floor<T>(bin),
      fraction = v128.and(v128.sub<T>(bin, whole), inSwath);
    const turns = tabled
      ? v128.mul<T>(fraction, turnsPerBin)
      : v128.and(v128.mul<T>(path, turnsPerM), inSwath);
    storeIntegers<T>(scratch + BINS + 4 * pixel, v128.bitselect(whole, guard, inSwath));
    storeReals<T>(scratch + FRACTIONS + pixel * REAL, fraction);
    storeReals<T>(scratch + PHASOR_RE + pixel * REAL, v128.sub<T>(turns, v128.nearest<T>(turns)));
  }
}

/** Multiplies the phasors at `at` by the table's `entries`. */
function turnByTable(at: usize, table: usize, entries: v128): void {
  const a = table + usize(i32x4.extract_lane(entries, 0)) * COMPLEX,
    b = table + usize(i32x4.extract_lane(entries, 1)) * COMPLEX;
  let front = v128.load(a),
    back = v128.load(b);
  if (!DOUBLE) {
    const c = table + usize(i32x4.extract_lane(entries, 2)) * COMPLEX,
      d = table + usize(i32x4.extract_lane(entries, 3)) * COMPLEX;
    front = lowLanes(front, back);
    back = lowLanes(v128.load(c), v128.load(d));
  }
  const re = v128.load(at, PHASOR_RE),
    im = v128.load(at, PHASOR_IM);
  v128.store(at, productRe(re, im, lowHalves(front, back), highHalves(front, back)), PHASOR_RE);
  v128.store(at, productIm(re, im, lowHalves(front, back), highHalves(front, back)), PHASOR_IM);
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
  const end = scratch + usize(pixels) * REAL;
  for (let at = scratch; at < end; at += VECTOR) {
    const turns = v128.load(at, PHASOR_RE);
    v128.store(at, cosTurns(turns), PHASOR_RE);
    v128.store(at, sinTurns(turns), PHASOR_IM);
  }
  if (phases != 0) {
    for (let at = scratch, bins = scratch + BINS; at < end; at += VECTOR, bins += 4 * LANES) {
      const shifted = i32x4.add(v128.load(bins), i32x4.splat(GUARD_BINS));
      turnByTable(at, phases, v128.and(shifted, i32x4.splat(PHASE_TABLE_FINE - 1)));
      turnByTable(at, phases + PHASE_TABLE_FINE * COMPLEX, i32x4.shr_u(shifted, ctz(PHASE_TABLE_FINE)));
    }
  }
  if (window != 0) {
    apertureWeights(scratch, VECTOR, pixels / LANES, pulseNumber, window, scratch + WEIGHTS);
    for (let at = scratch; at < end; at += VECTOR) {
      v128.store(at, mul(v128.load(at, PHASOR_RE), v128.load(at, WEIGHTS)), PHASOR_RE);
      v128.store(at, mul(v128.load(at, PHASOR_IM), v128.load(at, WEIGHTS)), PHASOR_IM);
    }
  }
  const rowStart = i32x4.splat(i32(row));
  for (let at = scratch + BINS; at < scratch + BINS + 4 * usize(pixels); at += VECTOR) {
    v128.store(at, i32x4.add(i32x4.shl(v128.load(at), ctz(i32(COMPLEX))), rowStart));
  }
  for (let at = scratch, list = scratch + BINS; at < end; at += VECTOR, list += 4 * LANES) {
    accumulate(list, v128.load(at, FRACTIONS), v128.load(at, PHASOR_RE), v128.load(at, PHASOR_IM), at);
  }
}
