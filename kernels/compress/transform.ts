import {
  clear,
  COMPLEX,
  div,
  field,
  highHalves,
  highLanes,
  LANES,
  loadSplat,
  lowHalves,
  lowLanes,
  mul,
  REAL,
  splat,
  storeReal,
  sub,
  VECTOR,
  zero,
} from '../common/simd';
import { windowAt, within } from '../common/window';
import { fft, POINT } from '../fft/fft';
import { BIG_ENDIAN, CENTRE, HALF_WIDTH, MIDDLE, PULSE_FIELDS, ROW, SCALE } from '../layout';
import { byteOrder, finite, readSamples, sampleBytes } from './decode';

export const PULSE_BYTES: usize = 8 * PULSE_FIELDS;

/** The record `lane` after `first`. Spare lanes repeat the last pulse. */
function laneRecord(first: usize, lane: i32, pulses: i32): usize {
  return first + usize(min(lane, pulses - 1)) * PULSE_BYTES;
}

/** Field `index` of each lane's band, gathered through `spare`. */
function acrossLanes(band: usize, pulses: i32, index: i32, spare: usize): v128 {
  for (let lane = 0; lane < LANES; lane++) {
    storeReal(spare + usize(lane) * REAL, field(laneRecord(band, lane, pulses), index));
  }
  return v128.load(spare);
}

/** How many samples after the start of the block a band's sample 0 is stored. */
export function centreOf(band: usize, rowLength: i32): i32 {
  return i32(field(band, ROW)) * rowLength + i32(field(band, CENTRE));
}

/** Weights one sample of each lane and stores it at `point`. Returns the lanes that were in band and not finite. */
function place(re: v128, im: v128, u: v128, gain: v128, window: usize, point: usize): v128 {
  const weight = mul(windowAt(window, u), gain);
  const sound = v128.and(finite(re), finite(im));
  // Masking, unlike a zero weight, also removes whatever junk lies outside the band.
  const used = v128.and(sound, within(u));
  v128.store(point, v128.and(mul(re, weight), used));
  v128.store(point, v128.and(mul(im, weight), used), VECTOR);
  return v128.andnot(within(u), sound);
}

function loadPoints(
  encoding: i32,
  band: usize,
  pulses: i32,
  samples: usize,
  rowLength: i32,
  firstK: i32,
  countK: i32,
  taper: usize,
  slots: usize,
  window: usize,
  points: usize,
): bool {
  const type = encoding & ~BIG_ENDIAN,
    bytes = sampleBytes(type),
    order = byteOrder(encoding);
  const lane0 = samples + usize(centreOf(band, rowLength) + firstK) * bytes;
  const lane1 = samples + usize(centreOf(laneRecord(band, 1, pulses), rowLength) + firstK) * bytes;
  const lane2 = samples + usize(centreOf(laneRecord(band, 2, pulses), rowLength) + firstK) * bytes;
  const lane3 = samples + usize(centreOf(laneRecord(band, 3, pulses), rowLength) + firstK) * bytes;
  const middle = acrossLanes(band, pulses, MIDDLE, points);
  const perSample = div(splat(1), acrossLanes(band, pulses, HALF_WIDTH, points));
  const scale = acrossLanes(band, pulses, SCALE, points);
  clear(points, VECTOR);
  let unsound = zero();
  for (let i: usize = 0; i < usize(countK); i += LANES / 2) {
    const k = f64(firstK + i32(i));
    const u = mul(sub(splat(k), middle), perSample);
    const gain = mul(loadSplat(taper + i * REAL), scale);
    const point = points + load<u32>(slots + 4 * i) * POINT;
    const a = readSamples(lane0 + i * bytes, type, order),
      b = readSamples(lane1 + i * bytes, type, order);
    if (DOUBLE) {
      unsound = v128.or(unsound, place(lowHalves(a, b), highHalves(a, b), u, gain, window, point));
    } else {
      const c = readSamples(lane2 + i * bytes, type, order),
        d = readSamples(lane3 + i * bytes, type, order);
      let ab = lowLanes(a, b),
        cd = lowLanes(c, d);
      unsound = v128.or(unsound, place(lowHalves(ab, cd), highHalves(ab, cd), u, gain, window, point));
      ab = highLanes(a, b);
      cd = highLanes(c, d);
      const nextU = mul(sub(splat(k + 1), middle), perSample);
      const nextGain = mul(loadSplat(taper + (i + 1) * REAL), scale);
      const nextPoint = points + load<u32>(slots + 4 * i, 4) * POINT;
      unsound = v128.or(
        unsound,
        place(lowHalves(ab, cd), highHalves(ab, cd), nextU, nextGain, window, nextPoint),
      );
    }
  }
  return v128.any_true(unsound);
}

/**
 * Decodes, weights and transforms up to LANES pulses into `points`, which has room for `length + 1`.
 * Sample `firstK + i` is multiplied by `taper[i]` and goes to point `slots[i]`. Returns whether any sample was
 * taken as zero for not being finite.
 */
export function transform(
  band: usize,
  pulses: i32,
  samples: usize,
  encoding: i32,
  rowLength: i32,
  points: usize,
  length: i32,
  passes: i32,
  radices: usize,
  twiddles: usize,
  firstK: i32,
  countK: i32,
  taper: usize,
  slots: usize,
  window: usize,
): bool {
  clear(points, usize(length) * POINT);
  const unsound = loadPoints(
    encoding,
    band,
    pulses,
    samples,
    rowLength,
    firstK,
    countK,
    taper,
    slots,
    window,
    points,
  );
  fft(points, length, passes, radices, twiddles);
  return unsound;
}

/** Copies `count` points of one lane, from `first` on and wrapping at `length`, to interleaved `row`. */
export function extractLane(points: usize, length: i32, lane: i32, first: i32, count: i32, row: usize): void {
  let index = first;
  for (let to = row; to < row + usize(count) * COMPLEX; to += COMPLEX) {
    const from = points + usize(index) * POINT + usize(lane) * REAL;
    if (DOUBLE) v128.store(to, f64x2(load<f64>(from), load<f64>(from, VECTOR)));
    else store<u64>(to, u64(load<u32>(from)) | (u64(load<u32>(from, VECTOR)) << 32));
    if (++index == length) index = 0;
  }
}
