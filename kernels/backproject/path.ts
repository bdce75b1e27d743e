import { field, VECTOR } from '../common/simd';
import { MIDDLE_PATH, RCV, RCV_RANGE, STRETCH, STRETCH_RATE, TX, TX_RANGE } from '../layout';

// Paths from a pulse to many points, in float32 or float64 as `T` says. Points are planes of x, y and z, of `bytes`
// each. Square roots are slow to finish, so each has a short loop of its own, in which many can be under way.

/** Field `index` of a pulse in every lane. */
export function spread<T>(pulse: usize, index: i32): v128 {
  return v128.splat<T>(<T>field(pulse, index));
}

function madd<T>(a: v128, b: v128, c: v128): v128 {
  return v128.relaxed_madd<T>(a, b, c);
}

/** Fills `ranges` with the distances from the antenna whose position starts at field `antenna`. */
function findRanges<T>(pulse: usize, antenna: i32, points: usize, bytes: usize, ranges: usize): void {
  const fromX = spread<T>(pulse, antenna),
    fromY = spread<T>(pulse, antenna + 1),
    fromZ = spread<T>(pulse, antenna + 2);
  for (let at: usize = 0; at < bytes; at += VECTOR) {
    const x = v128.sub<T>(v128.load(points + at), fromX);
    const y = v128.sub<T>(v128.load(points + bytes + at), fromY);
    const z = v128.sub<T>(v128.load(points + 2 * bytes + at), fromZ);
    v128.store(ranges + at, v128.sqrt<T>(madd<T>(z, z, madd<T>(y, y, v128.mul<T>(x, x)))));
  }
}

function stretchPaths<T>(pulse: usize, points: usize, bytes: usize, rcvRanges: usize, paths: usize): void {
  const rateX = spread<T>(pulse, STRETCH_RATE),
    rateY = spread<T>(pulse, STRETCH_RATE + 1),
    rateZ = spread<T>(pulse, STRETCH_RATE + 2);
  const atMiddle = madd<T>(
    rateZ,
    spread<T>(pulse, RCV + 2),
    madd<T>(rateY, spread<T>(pulse, RCV + 1), v128.mul<T>(rateX, spread<T>(pulse, RCV))),
  );
  const common = spread<T>(pulse, STRETCH);
  for (let at: usize = 0; at < bytes; at += VECTOR) {
    const moved = madd<T>(
      rateZ,
      v128.load(points + 2 * bytes + at),
      madd<T>(rateY, v128.load(points + bytes + at), v128.mul<T>(rateX, v128.load(points + at))),
    );
    const stretch = v128.add<T>(v128.div<T>(v128.sub<T>(atMiddle, moved), v128.load(rcvRanges + at)), common);
    const path = v128.load(paths + at);
    v128.store(paths + at, madd<T>(path, stretch, path));
  }
}

function differ(pulse: usize, a: i32, b: i32): bool {
  return (
    field(pulse, a) != field(pulse, b) ||
    field(pulse, a + 1) != field(pulse, b + 1) ||
    field(pulse, a + 2) != field(pulse, b + 2)
  );
}

/** Fills `paths` with stretched paths. Another `bytes` after them are used as working space. */
export function findPaths<T>(pulse: usize, points: usize, bytes: usize, paths: usize): void {
  const rcvRanges = paths + bytes,
    txRanges = differ(pulse, TX, RCV) ? paths : rcvRanges;
  findRanges<T>(pulse, RCV, points, bytes, rcvRanges);
  if (txRanges != rcvRanges) findRanges<T>(pulse, TX, points, bytes, txRanges);
  const txMiddle = spread<T>(pulse, TX_RANGE),
    rcvMiddle = spread<T>(pulse, RCV_RANGE),
    middle = spread<T>(pulse, MIDDLE_PATH);
  for (let at: usize = 0; at < bytes; at += VECTOR) {
    const out = v128.sub<T>(v128.load(txRanges + at), txMiddle),
      back = v128.sub<T>(v128.load(rcvRanges + at), rcvMiddle);
    v128.store(paths + at, v128.add<T>(v128.add<T>(out, back), middle));
  }
  if (
    field(pulse, STRETCH) != 0 ||
    field(pulse, STRETCH_RATE) != 0 ||
    field(pulse, STRETCH_RATE + 1) != 0 ||
    field(pulse, STRETCH_RATE + 2) != 0
  ) {
    stretchPaths<T>(pulse, points, bytes, rcvRanges, paths);
  }
}
