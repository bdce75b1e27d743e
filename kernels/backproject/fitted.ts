import { cosTurns, sinTurns } from '../common/phasor';
import { add, field, madd, mul, productIm, productRe, splat, sub, VECTOR, zero } from '../common/simd';
import {
  BIN_OFFSET,
  BINS_PER_M,
  FIRST_BIN,
  GUARD_BINS,
  LAST_BIN,
  NODE_COLUMNS,
  NODES,
  TURNS_PER_M,
} from '../layout';
import { PLANE } from './accumulate';
import { FIT_END, fitPaths, PATH_TERMS } from './fit';
import {
  BIN_TERMS,
  cubic,
  FARTHEST_BIN,
  startPhasors,
  stripX,
  sweepGeneral,
  sweepPlain,
  TURN_TERMS,
} from './sweep';

// Backprojection to a smooth tile, in float32. README.md has the method.
//
// The bend of the phase down a column, its y^2 terms, hardly changes from pulse to pulse. So a run of pulses is summed
// with one common bend left out, which is put back once, when the sums are settled into the panel's.

/** A cubic in x, in turns. */
const COMMON_BEND: usize = FIT_END;
/** Its value in each column. */
const COLUMN_BENDS: usize = COMMON_BEND + VECTOR;

/** The size of a cubic's terms at the side of the tile, added up: a bound on the cubic. */
function cubicBound(terms: v128, width: i32): f64 {
  const sizes = f32x4.abs(terms),
    x = f32(width / 2);
  return f64(
    ((f32x4.extract_lane(sizes, 3) * x + f32x4.extract_lane(sizes, 2)) * x + f32x4.extract_lane(sizes, 1)) *
      x +
      f32x4.extract_lane(sizes, 0),
  );
}

function scaleTerms(scratch: usize, factor: f64, to: usize): void {
  for (let at: usize = 0; at < 4 * NODES; at += 8) {
    const pair = f64x2.mul(v128.load(scratch + 2 * at, PATH_TERMS), f64x2.splat(factor));
    v128.store64_lane(scratch + to + at, f32x4.demote_f64x2_zero(pair), 0);
  }
}

function wrapped(turns: f64): f32 {
  return f32(turns - nearest(turns));
}

/** Fills PATH_TERMS and TURN_TERMS. */
export function fitPhase(pulse: usize, nodes: usize, fit: usize, scratch: usize): void {
  fitPaths(pulse, nodes, fit, scratch);
  const terms = scratch + PATH_TERMS,
    turnsPerM = field(pulse, TURNS_PER_M);
  scaleTerms(scratch, turnsPerM, TURN_TERMS);
  // x and y are whole numbers, so whole turns drop out of the three large terms before they are rounded.
  store<f32>(scratch, wrapped(field(terms, 0) * turnsPerM), TURN_TERMS);
  store<f32>(scratch, wrapped(field(terms, 1) * turnsPerM), TURN_TERMS + 4);
  store<f32>(scratch, wrapped(field(terms, NODE_COLUMNS) * turnsPerM), TURN_TERMS + 16);
}

/** Makes the bend of the pulse last fitted the common one. The sums must be empty. */
export function adoptBend(scratch: usize): void {
  v128.store(scratch, v128.load(scratch, TURN_TERMS + 32), COMMON_BEND);
}

function moveTurned(from: usize, to: usize, plane: usize, cos: v128, sin: v128): void {
  const re = v128.load(from),
    im = v128.load(from, PLANE);
  v128.store(to, add(v128.load(to), productRe(re, im, cos, sin)));
  v128.store(to + plane, add(v128.load(to + plane), productIm(re, im, cos, sin)));
  v128.store(from, zero());
  v128.store(from, zero(), PLANE);
}

/** Restores the common bend to the sums in `scratch`, and moves them into the panel's `sums`. */
export function settle(width: i32, height: i32, sums: usize, scratch: usize): void {
  const plane = 4 * usize(width * height),
    half = height / 2;
  for (let column = 0; column < width; column += 4) {
    v128.store(
      scratch + 4 * usize(column),
      cubic(scratch + COMMON_BEND, stripX(column, width)),
      COLUMN_BENDS,
    );
  }
  for (let y = 0; y <= half; y++) {
    const squared = splat(f64(y * y));
    for (let column = 0; column < width; column += 4) {
      const turns = mul(v128.load(scratch + 4 * usize(column), COLUMN_BENDS), squared);
      const cos = cosTurns(turns),
        sin = sinTurns(turns);
      const below = 4 * usize((half + y) * width + column),
        above = 4 * usize((half - y) * width + column);
      if (y < half) moveTurned(scratch + below, sums + below, plane, cos, sin);
      if (y > 0) moveTurned(scratch + above, sums + above, plane, cos, sin);
    }
  }
}

/**
 * Adds one pulse, whose profile is at `row`, to the tile. `window` is 0 where every pixel's weight is 1. After the
 * fields that `fitPaths` reads, `fit` holds the phase error that sharing a bend may cause, in turns.
 */
export function addFitted(
  pulse: usize,
  row: usize,
  nodes: usize,
  fit: usize,
  width: i32,
  height: i32,
  pulseNumber: i32,
  window: usize,
  sums: usize,
  scratch: usize,
): void {
  fitPhase(pulse, nodes, fit, scratch);
  const binsPerM = field(pulse, BINS_PER_M),
    y = f64(height / 2);
  const bin = field(scratch + PATH_TERMS, 0) * binsPerM + field(pulse, BIN_OFFSET),
    middleBin = floor(bin);
  scaleTerms(scratch, binsPerM, BIN_TERMS);
  store<f32>(scratch, f32(bin - middleBin), BIN_TERMS);

  let sizes = madd(
    f32x4.abs(v128.load(scratch, BIN_TERMS + 32)),
    splat(y),
    f32x4.abs(v128.load(scratch, BIN_TERMS + 16)),
  );
  sizes = madd(sizes, splat(y), f32x4.abs(v128.load(scratch, BIN_TERMS)));
  const reach = 1 + 1.001 * cubicBound(sizes, width);
  // The planner never fits a tile that spans so many bins.
  if (!(reach < FARTHEST_BIN)) unreachable();
  const firstBin = field(pulse, FIRST_BIN) - middleBin,
    lastBin = field(pulse, LAST_BIN) - middleBin;
  if (firstBin > reach || lastBin < -reach) return;

  let ownBend = sub(v128.load(scratch, TURN_TERMS + 32), v128.load(scratch, COMMON_BEND));
  if ((cubicBound(ownBend, width) * (y - 1) * (y - 1)) / 8 > field(fit, NODE_COLUMNS * NODE_COLUMNS + 1)) {
    settle(width, height, sums, scratch);
    adoptBend(scratch);
    ownBend = zero();
  }
  v128.store(scratch, ownBend, TURN_TERMS + 32);
  startPhasors(width, height, scratch);

  const middle = row + usize(8 * i32(middleBin));
  const guard = firstBin > -reach || lastBin < reach ? row - 8 * GUARD_BINS : 0;
  if (guard == 0 && window == 0) sweepPlain(width, height, middle, scratch);
  else sweepGeneral(width, height, middle, guard, firstBin, lastBin, pulseNumber, window, scratch);
}
