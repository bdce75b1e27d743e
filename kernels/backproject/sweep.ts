import { cosTurns, sinTurns } from '../common/phasor';
import {
  add,
  loadOne,
  loadSplat,
  madd,
  mul,
  nmadd,
  productIm,
  productRe,
  splat,
  sub,
  VECTOR,
} from '../common/simd';
import { NODES } from '../layout';
import { accumulate } from './accumulate';
import { apertureWeights, SPARE } from './tile';

// Adds one pulse to a fitted tile. The tile is taken as strips of four columns, each from its middle row outwards.
// The work is split into short loops, each of which fits in the sixteen vector registers.

// The inputs, in float32: polynomials whose term `4 j + i` multiplies x^i y^j. The y^2 terms of the phase are so small
// that a straight line serves for each half of a column.
export const TURN_TERMS: usize = SPARE;
export const BIN_TERMS: usize = TURN_TERMS + 4 * NODES;

/** For each strip, four phasors: at the first row below the middle, the step down, and likewise upwards. */
const PHASORS: usize = SPARE + 128;
const STRIP_PHASORS: usize = 8 * VECTOR;
/** For each pair of rows of one strip, the addresses and fractions below the middle, then those above. */
const LOOKUPS: usize = PHASORS + 16 * STRIP_PHASORS;
const PAIR_LOOKUPS: usize = 4 * VECTOR;
/** For each row of one strip, the weights of its pixels. */
const WEIGHTS: usize = LOOKUPS + 32 * PAIR_LOOKUPS;
export const SWEEP_END: usize = WEIGHTS + 64 * VECTOR;

/**
 * `8 n + 12582912` has the bit pattern `BIAS_BITS + 8 n`, which turns a bin into a byte offset with no conversion.
 * The constants lie in memory because V8 would rebuild a literal at every use.
 */
const CONSTANTS = memory.data<f32>([8, 12582912]);
const BIAS_BITS: i32 = 0x4b400000;
/** The bins either side of a tile's middle that this can address. */
export const FARTHEST_BIN: f64 = 500000;

/** The x of the strip that starts at `column`. */
export function stripX(column: i32, width: i32): v128 {
  return add(splat(f64(column - width / 2)), f32x4(0, 1, 2, 3));
}

/** The cubic in `x` whose four terms are at `terms`. */
export function cubic(terms: usize, x: v128): v128 {
  return madd(
    madd(madd(loadSplat(terms + 12), x, loadSplat(terms + 8)), x, loadSplat(terms + 4)),
    x,
    loadSplat(terms),
  );
}

/** Stores a phasor turned by a further `radians`, whose square is negligible. */
function putNudged(address: usize, re: v128, im: v128, radians: v128): void {
  v128.store(address, nmadd(im, radians, re));
  v128.store(address, madd(re, radians, im), VECTOR);
}

/** Fills PHASORS. */
export function startPhasors(width: i32, height: i32, scratch: usize): void {
  // Over 0..n, the line nearest to y^2 is n y - n^2 / 8.
  const n = f64(height / 2 - 1);
  const sag = splat((n * n) / 8),
    down = splat(n),
    up = splat(n + 2);
  const first = scratch + PHASORS,
    end = first + usize(width / 4) * STRIP_PHASORS;
  const four = splat(4),
    fullTurn = splat(6.283185307179586);
  for (let at = first, x = stripX(0, width); at < end; at += STRIP_PHASORS, x = add(x, four)) {
    const bend = cubic(scratch + TURN_TERMS + 32, x);
    v128.store(at, nmadd(bend, sag, cubic(scratch + TURN_TERMS, x)));
    v128.store(at, cubic(scratch + TURN_TERMS + 16, x), 4 * VECTOR);
    v128.store(at, mul(bend, fullTurn), 2 * VECTOR);
  }
  for (let at = first; at < end; at += 4 * VECTOR) {
    const turns = v128.load(at);
    v128.store(at, cosTurns(turns));
    v128.store(at, sinTurns(turns), VECTOR);
  }
  for (let at = first; at < end; at += STRIP_PHASORS) {
    const re = v128.load(at),
      im = v128.load(at, VECTOR),
      bendRadians = v128.load(at, 2 * VECTOR);
    const stepRe = v128.load(at, 4 * VECTOR),
      stepIm = v128.load(at, 5 * VECTOR),
      backIm = f32x4.neg(stepIm);
    putNudged(at + 2 * VECTOR, stepRe, stepIm, mul(bendRadians, down));
    putNudged(
      at + 4 * VECTOR,
      productRe(re, im, stepRe, backIm),
      productIm(re, im, stepRe, backIm),
      bendRadians,
    );
    putNudged(at + 6 * VECTOR, stepRe, backIm, mul(bendRadians, up));
  }
}

/**
 * Fills LOOKUPS for one strip. Bins are counted from the one at address `middle`. If `clipped`, a pixel beyond
 * `firstBin..lastBin` gets the zeros at `guard`.
 */
function lookUpStrip(
  clipped: bool,
  column: i32,
  width: i32,
  height: i32,
  middle: usize,
  guard: usize,
  firstBin: f64,
  lastBin: f64,
  scratch: usize,
): void {
  const x = stripX(column, width);
  const bin0 = cubic(scratch + BIN_TERMS, x),
    bin1 = cubic(scratch + BIN_TERMS + 16, x),
    bin2 = cubic(scratch + BIN_TERMS + 32, x);
  const eight = loadSplat(CONSTANTS),
    bias = loadSplat(CONSTANTS + 4),
    one = loadOne();
  const origin = i32x4.splat(i32(middle) - BIAS_BITS);
  const first = splat(firstBin),
    last = splat(lastBin),
    zeros = i32x4.splat(i32(guard));
  const end = scratch + LOOKUPS + usize(height / 2) * PAIR_LOOKUPS;
  let y = splat(0),
    at = scratch + LOOKUPS;
  do {
    const below = madd(madd(bin2, y, bin1), y, bin0);
    y = add(y, one);
    const above = nmadd(nmadd(bin2, y, bin1), y, bin0);
    const wholeBelow = f32x4.floor(below),
      wholeAbove = f32x4.floor(above);
    const addressesBelow = i32x4.add(madd(wholeBelow, eight, bias), origin),
      addressesAbove = i32x4.add(madd(wholeAbove, eight, bias), origin);
    v128.store(at, clipped ? clip(addressesBelow, below, first, last, zeros) : addressesBelow);
    v128.store(at, sub(below, wholeBelow), VECTOR);
    v128.store(at, clipped ? clip(addressesAbove, above, first, last, zeros) : addressesAbove, 2 * VECTOR);
    v128.store(at, sub(above, wholeAbove), 3 * VECTOR);
    at += PAIR_LOOKUPS;
  } while (at != end);
}

function clip(addresses: v128, bins: v128, first: v128, last: v128, zeros: v128): v128 {
  return v128.bitselect(addresses, zeros, v128.and(f32x4.ge(bins, first), f32x4.le(bins, last)));
}

function addRow(weighted: bool, lookup: usize, re: v128, im: v128, sums: usize, weights: usize): void {
  if (weighted) {
    const weight = v128.load(weights);
    accumulate(lookup, v128.load(lookup, VECTOR), mul(re, weight), mul(im, weight), sums);
  } else accumulate(lookup, v128.load(lookup, VECTOR), re, im, sums);
}

/** Going both ways at once halves the rounding that builds up in the phasors, and hides the latency of their steps. */
function addStrip(weighted: bool, column: i32, width: i32, height: i32, scratch: usize): void {
  const phasors = scratch + PHASORS + usize(column / 4) * STRIP_PHASORS;
  const rowBytes = 4 * usize(width);
  let belowRe = v128.load(phasors),
    belowIm = v128.load(phasors, VECTOR);
  let aboveRe = v128.load(phasors, 4 * VECTOR),
    aboveIm = v128.load(phasors, 5 * VECTOR);
  const downRe = v128.load(phasors, 2 * VECTOR),
    downIm = v128.load(phasors, 3 * VECTOR);
  const upRe = v128.load(phasors, 6 * VECTOR),
    upIm = v128.load(phasors, 7 * VECTOR);
  let below = scratch + usize(height / 2) * rowBytes + 4 * usize(column),
    above = below - rowBytes;
  const end = scratch + LOOKUPS + usize(height / 2) * PAIR_LOOKUPS;
  let lookup = scratch + LOOKUPS;
  let belowWeights = scratch + WEIGHTS + usize(height / 2) * VECTOR,
    aboveWeights = belowWeights - VECTOR;
  do {
    addRow(weighted, lookup, belowRe, belowIm, below, belowWeights);
    const nextBelowRe = productRe(belowRe, belowIm, downRe, downIm);
    belowIm = productIm(belowRe, belowIm, downRe, downIm);
    belowRe = nextBelowRe;
    addRow(weighted, lookup + 2 * VECTOR, aboveRe, aboveIm, above, aboveWeights);
    const nextAboveRe = productRe(aboveRe, aboveIm, upRe, upIm);
    aboveIm = productIm(aboveRe, aboveIm, upRe, upIm);
    aboveRe = nextAboveRe;
    below += rowBytes;
    above -= rowBytes;
    belowWeights += VECTOR;
    aboveWeights -= VECTOR;
    lookup += PAIR_LOOKUPS;
  } while (lookup != end);
}

/** The whole tile lies within the swath, and every pixel's weight is 1. */
export function sweepPlain(width: i32, height: i32, middle: usize, scratch: usize): void {
  for (let column = 0; column < width; column += 4) {
    lookUpStrip(false, column, width, height, middle, 0, 0, 0, scratch);
    addStrip(false, column, width, height, scratch);
  }
}

/** `guard` is 0 if the whole tile lies within the swath, and `window` is 0 if every pixel's weight is 1. */
export function sweepGeneral(
  width: i32,
  height: i32,
  middle: usize,
  guard: usize,
  firstBin: f64,
  lastBin: f64,
  pulseNumber: i32,
  window: usize,
  scratch: usize,
): void {
  for (let column = 0; column < width; column += 4) {
    if (guard == 0) lookUpStrip(false, column, width, height, middle, 0, 0, 0, scratch);
    else lookUpStrip(true, column, width, height, middle, guard, firstBin, lastBin, scratch);
    if (window == 0) addStrip(false, column, width, height, scratch);
    else {
      apertureWeights(
        scratch + 4 * usize(column),
        4 * usize(width),
        height,
        pulseNumber,
        window,
        scratch + WEIGHTS,
      );
      addStrip(true, column, width, height, scratch);
    }
  }
}
