import { cosTurns, sinTurns } from '../common/phasor';
import {
  add,
  field,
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
import { accumulate } from './accumulate';
import { isMonostatic, isStretched, pathTo } from './path';
import { apertureWeight, SPARE } from './tile';

// Backprojection to a smooth tile, in float32, from a polynomial fitted to float64 paths. README.md has the method.

// Working space. Term `4 j + i` of a polynomial multiplies x^i y^j.
const NODE_PATHS: usize = SPARE;
const PATH_TERMS: usize = NODE_PATHS + 8 * NODES;
const TURN_TERMS: usize = PATH_TERMS + 8 * NODES;
const BIN_TERMS: usize = TURN_TERMS + 4 * NODES;

/** Multiplies four values along x by the fitting matrix, whose columns are at `fit`. */
function fitAlongX(fit: usize, left: v128, right: v128, terms: usize): void {
  const v0 = v128.shuffle<f64>(left, left, 0, 0),
    v1 = v128.shuffle<f64>(left, left, 1, 1);
  const v2 = v128.shuffle<f64>(right, right, 0, 0),
    v3 = v128.shuffle<f64>(right, right, 1, 1);
  for (let half: usize = 0; half < 2 * VECTOR; half += VECTOR) {
    const first = f64x2.add(f64x2.mul(v0, v128.load(fit + half)), f64x2.mul(v1, v128.load(fit + half, 32)));
    const second = f64x2.add(
      f64x2.mul(v2, v128.load(fit + half, 64)),
      f64x2.mul(v3, v128.load(fit + half, 96)),
    );
    v128.store(terms + half, f64x2.add(first, second));
  }
}

/** Fills PATH_TERMS. `fit` holds the 4 x 4 fitting matrix along x, then the y of the last row of nodes. */
function fitPaths(pulse: usize, nodes: usize, fit: usize, scratch: usize): void {
  const monostatic = isMonostatic(pulse),
    stretched = isStretched(pulse);
  const paths = scratch + NODE_PATHS,
    terms = scratch + PATH_TERMS;
  for (let at: usize = 0; at < 8 * NODES; at += VECTOR) {
    v128.store(paths + at, pathTo<f64>(pulse, nodes + at, 8 * NODES, monostatic, stretched));
  }
  const y = field(fit, NODE_COLUMNS * NODE_COLUMNS);
  const slope = f64x2.splat(0.5 / y),
    bend = f64x2.splat(0.5 / (y * y));
  const left = v128.load(paths, 32),
    right = v128.load(paths, 48);
  const aboveLeft = f64x2.sub(v128.load(paths), left),
    aboveRight = f64x2.sub(v128.load(paths, 16), right);
  const belowLeft = f64x2.sub(v128.load(paths, 64), left),
    belowRight = f64x2.sub(v128.load(paths, 80), right);
  fitAlongX(fit, left, right, terms);
  fitAlongX(
    fit,
    f64x2.mul(f64x2.sub(belowLeft, aboveLeft), slope),
    f64x2.mul(f64x2.sub(belowRight, aboveRight), slope),
    terms + 32,
  );
  fitAlongX(
    fit,
    f64x2.mul(f64x2.add(belowLeft, aboveLeft), bend),
    f64x2.mul(f64x2.add(belowRight, aboveRight), bend),
    terms + 64,
  );
}

/** The cubic in `x` whose four terms are at `terms`. */
function cubic(terms: usize, x: v128): v128 {
  return madd(
    madd(madd(loadSplat(terms + 12), x, loadSplat(terms + 8)), x, loadSplat(terms + 4)),
    x,
    loadSplat(terms),
  );
}

/** `8 n + OFFSET_BIAS` has the bit pattern `OFFSET_BIAS_BITS + 8 n`: a byte offset with no conversion. */
const OFFSET_BIAS: f64 = 12582912.0;
const OFFSET_BIAS_BITS: i32 = 0x4b400000;
/** The bins either side of a tile's middle that this trick spans. */
const FARTHEST_BIN: f64 = 500000;

/**
 * Sweeps the tile four columns at a time, from the middle row down and then up, so that rounding in the phase
 * recurrence builds over half the height only. Bins are counted from the one at address `middle`. If `clipped`,
 * only `firstBin..lastBin` are read, and other pixels read the zeros at `guard`.
 */
function sweep(
  weighted: bool,
  clipped: bool,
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
  const origin = i32x4.splat(i32(middle) - OFFSET_BIAS_BITS);
  const number = splat(f64(pulseNumber)),
    rowBytes = 4 * usize(width);
  for (let column = 0; column < width; column += 4) {
    const x = add(splat(f64(column - width / 2)), f32x4(0, 1, 2, 3));
    const start = cubic(scratch + TURN_TERMS, x),
      slope = cubic(scratch + TURN_TERMS + 16, x),
      bend = cubic(scratch + TURN_TERMS + 32, x);
    const startRe = cosTurns(start),
      startIm = sinTurns(start);
    const slopeRe = cosTurns(slope),
      bendRe = cosTurns(bend),
      bendIm = sinTurns(bend);
    let slopeIm = sinTurns(slope);
    // exp(2 j bend) - 1, kept apart from the 1 so that a small bend keeps its precision.
    const twiceBendIm = add(bendIm, bendIm);
    const changeRe = f32x4.neg(mul(twiceBendIm, bendIm)),
      changeIm = mul(twiceBendIm, bendRe);
    const bin0 = cubic(scratch + BIN_TERMS, x),
      bin2 = cubic(scratch + BIN_TERMS + 32, x);
    let bin1 = cubic(scratch + BIN_TERMS + 16, x);
    for (let upwards = 0; upwards < 2; upwards++) {
      let re = startRe,
        im = startIm,
        y = splat(0);
      let stepRe = productRe(slopeRe, slopeIm, bendRe, bendIm),
        stepIm = productIm(slopeRe, slopeIm, bendRe, bendIm);
      let sums = scratch + usize(height / 2) * rowBytes + 4 * usize(column);
      const stride = upwards ? -rowBytes : rowBytes;
      const end = sums + stride * usize(height / 2 + upwards);
      if (upwards) {
        // The middle row is done.
        re = productRe(startRe, startIm, stepRe, stepIm);
        im = productIm(startRe, startIm, stepRe, stepIm);
        const nextRe = nmadd(stepIm, changeIm, madd(stepRe, changeRe, stepRe));
        stepIm = madd(stepRe, changeIm, madd(stepIm, changeRe, stepIm));
        stepRe = nextRe;
        y = splat(1);
        sums += stride;
      }
      do {
        const bin = madd(madd(bin2, y, bin1), y, bin0),
          whole = f32x4.floor(bin);
        let addresses = i32x4.add(madd(whole, splat(8), splat(OFFSET_BIAS)), origin);
        if (clipped) {
          const inSwath = v128.and(f32x4.ge(bin, splat(firstBin)), f32x4.le(bin, splat(lastBin)));
          addresses = v128.bitselect(addresses, i32x4.splat(i32(guard)), inSwath);
        }
        if (weighted) {
          const weight = apertureWeight(sums, number, window);
          accumulate(addresses, sub(bin, whole), mul(re, weight), mul(im, weight), sums);
        } else accumulate(addresses, sub(bin, whole), re, im, sums);
        const turnedRe = productRe(re, im, stepRe, stepIm);
        im = productIm(re, im, stepRe, stepIm);
        re = turnedRe;
        const nextRe = nmadd(stepIm, changeIm, madd(stepRe, changeRe, stepRe));
        stepIm = madd(stepRe, changeIm, madd(stepIm, changeRe, stepIm));
        stepRe = nextRe;
        y = add(y, splat(1));
        sums += stride;
      } while (sums != end);
      slopeIm = f32x4.neg(slopeIm);
      bin1 = f32x4.neg(bin1);
    }
  }
}

// Each sweep is exported to stay a function of its own, with its own use of registers.
export function sweepPlain(width: i32, height: i32, middle: usize, scratch: usize): void {
  sweep(false, false, width, height, middle, 0, 0, 0, 0, 0, scratch);
}

export function sweepWeighted(
  width: i32,
  height: i32,
  middle: usize,
  pulseNumber: i32,
  window: usize,
  scratch: usize,
): void {
  sweep(true, false, width, height, middle, 0, 0, 0, pulseNumber, window, scratch);
}

export function sweepClipped(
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
  if (window == 0) sweep(false, true, width, height, middle, guard, firstBin, lastBin, 0, 0, scratch);
  else sweep(true, true, width, height, middle, guard, firstBin, lastBin, pulseNumber, window, scratch);
}

function wrapped(turns: f64): f32 {
  return f32(turns - nearest(turns));
}

/** Adds one pulse, whose profile is at `row`, to the tile. `window` is 0 where every pixel's weight is 1. */
export function addFitted(
  pulse: usize,
  row: usize,
  nodes: usize,
  fit: usize,
  width: i32,
  height: i32,
  pulseNumber: i32,
  window: usize,
  scratch: usize,
): void {
  fitPaths(pulse, nodes, fit, scratch);
  const terms = scratch + PATH_TERMS;
  const turnsPerM = field(pulse, TURNS_PER_M),
    binsPerM = field(pulse, BINS_PER_M);
  for (let at: usize = 0; at < 4 * NODES; at += 8) {
    const pair = v128.load(terms + 2 * at);
    v128.store64_lane(
      scratch + TURN_TERMS + at,
      f32x4.demote_f64x2_zero(f64x2.mul(pair, f64x2.splat(turnsPerM))),
      0,
    );
    v128.store64_lane(
      scratch + BIN_TERMS + at,
      f32x4.demote_f64x2_zero(f64x2.mul(pair, f64x2.splat(binsPerM))),
      0,
    );
  }
  // x and y are whole numbers, so whole turns drop out of the three large terms before they are rounded.
  store<f32>(scratch + TURN_TERMS, wrapped(field(terms, 0) * turnsPerM));
  store<f32>(scratch + TURN_TERMS + 4, wrapped(field(terms, 1) * turnsPerM));
  store<f32>(scratch + TURN_TERMS + 16, wrapped(field(terms, NODE_COLUMNS) * turnsPerM));
  const bin = field(terms, 0) * binsPerM + field(pulse, BIN_OFFSET),
    middleBin = floor(bin);
  store<f32>(scratch + BIN_TERMS, 0);

  // No pixel's bin is further from the middle than the sum of the terms' sizes at a corner.
  const x = f32(width / 2),
    y = f64(height / 2);
  let sizes = madd(
    f32x4.abs(v128.load(scratch, BIN_TERMS + 32)),
    splat(y),
    f32x4.abs(v128.load(scratch, BIN_TERMS + 16)),
  );
  sizes = madd(sizes, splat(y), f32x4.abs(v128.load(scratch, BIN_TERMS)));
  const reach =
    2 +
    1.001 *
      f64(
        ((f32x4.extract_lane(sizes, 3) * x + f32x4.extract_lane(sizes, 2)) * x +
          f32x4.extract_lane(sizes, 1)) *
          x +
          f32x4.extract_lane(sizes, 0),
      );
  store<f32>(scratch + BIN_TERMS, f32(bin - middleBin));
  // The planner never fits a tile that spans so many bins.
  if (!(reach < FARTHEST_BIN)) unreachable();

  const firstBin = field(pulse, FIRST_BIN) - middleBin,
    lastBin = field(pulse, LAST_BIN) - middleBin;
  if (firstBin > reach || lastBin < -reach) return;
  const middle = row + usize(8 * i32(middleBin));
  if (firstBin > -reach || lastBin < reach) {
    sweepClipped(
      width,
      height,
      middle,
      row - 8 * GUARD_BINS,
      firstBin,
      lastBin,
      pulseNumber,
      window,
      scratch,
    );
  } else if (window != 0) sweepWeighted(width, height, middle, pulseNumber, window, scratch);
  else sweepPlain(width, height, middle, scratch);
}
