import { field } from '../common/simd';
import { MIDDLE_PATH, RCV, RCV_RANGE, STRETCH, STRETCH_RATE, TX, TX_RANGE } from '../layout';

/** Field `index` of a pulse in every lane of type `T`. */
export function spread<T>(pulse: usize, index: i32): v128 {
  return v128.splat<T>(<T>field(pulse, index));
}

function dot<T>(ax: v128, ay: v128, az: v128, bx: v128, by: v128, bz: v128): v128 {
  return v128.add<T>(v128.add<T>(v128.mul<T>(ax, bx), v128.mul<T>(ay, by)), v128.mul<T>(az, bz));
}

/** What a pulse's geometry lets `pathTo` leave out. */
export function isMonostatic(pulse: usize): bool {
  return (
    field(pulse, TX) == field(pulse, RCV) &&
    field(pulse, TX + 1) == field(pulse, RCV + 1) &&
    field(pulse, TX + 2) == field(pulse, RCV + 2)
  );
}

export function isStretched(pulse: usize): bool {
  return (
    field(pulse, STRETCH) != 0 ||
    field(pulse, STRETCH_RATE) != 0 ||
    field(pulse, STRETCH_RATE + 1) != 0 ||
    field(pulse, STRETCH_RATE + 2) != 0
  );
}

/** The stretched path to a vector of points of type `T`, whose x, y and z lie `plane` bytes apart. */
export function pathTo<T>(
  pulse: usize,
  points: usize,
  plane: usize,
  monostatic: bool,
  stretched: bool,
): v128 {
  const x = v128.load(points),
    y = v128.load(points + plane),
    z = v128.load(points + 2 * plane);
  const rcvX = v128.sub<T>(spread<T>(pulse, RCV), x);
  const rcvY = v128.sub<T>(spread<T>(pulse, RCV + 1), y);
  const rcvZ = v128.sub<T>(spread<T>(pulse, RCV + 2), z);
  const rcvRange = v128.sqrt<T>(dot<T>(rcvX, rcvY, rcvZ, rcvX, rcvY, rcvZ));
  const back = v128.sub<T>(rcvRange, spread<T>(pulse, RCV_RANGE));
  let out = back;
  if (!monostatic) {
    const txX = v128.sub<T>(spread<T>(pulse, TX), x);
    const txY = v128.sub<T>(spread<T>(pulse, TX + 1), y);
    const txZ = v128.sub<T>(spread<T>(pulse, TX + 2), z);
    out = v128.sub<T>(v128.sqrt<T>(dot<T>(txX, txY, txZ, txX, txY, txZ)), spread<T>(pulse, TX_RANGE));
  }
  const path = v128.add<T>(v128.add<T>(out, back), spread<T>(pulse, MIDDLE_PATH));
  if (!stretched) return path;
  const rate = dot<T>(
    rcvX,
    rcvY,
    rcvZ,
    spread<T>(pulse, STRETCH_RATE),
    spread<T>(pulse, STRETCH_RATE + 1),
    spread<T>(pulse, STRETCH_RATE + 2),
  );
  const stretch = v128.add<T>(v128.div<T>(rate, rcvRange), spread<T>(pulse, STRETCH));
  return v128.add<T>(path, v128.mul<T>(path, stretch));
}
