// Arithmetic on vectors of reals: four float32, or two float64 in the DOUBLE build.
// The build inlines every function, so constant arguments select code at compile time.

export const REAL: usize = DOUBLE ? 8 : 4;
export const COMPLEX: usize = 2 * REAL;
export const VECTOR: usize = 16;
export const LANES: i32 = DOUBLE ? 2 : 4;

export function splat(value: f64): v128 {
  return DOUBLE ? f64x2.splat(value) : f32x4.splat(f32(value));
}

export function zero(): v128 {
  return i32x4.splat(0);
}

export function loadSplat(address: usize): v128 {
  return DOUBLE ? v128.load64_splat(address) : v128.load32_splat(address);
}

const ONE: usize = DOUBLE ? memory.data<f64>([1]) : memory.data<f32>([1]);

/** 1 in every lane. V8 keeps a loaded value in a register through a loop, but rebuilds a literal at every use. */
export function loadOne(): v128 {
  return loadSplat(ONE);
}

export function storeReal(address: usize, value: f64): void {
  if (DOUBLE) store<f64>(address, value);
  else store<f32>(address, f32(value));
}

export function add(a: v128, b: v128): v128 {
  return DOUBLE ? f64x2.add(a, b) : f32x4.add(a, b);
}

export function sub(a: v128, b: v128): v128 {
  return DOUBLE ? f64x2.sub(a, b) : f32x4.sub(a, b);
}

export function mul(a: v128, b: v128): v128 {
  return DOUBLE ? f64x2.mul(a, b) : f32x4.mul(a, b);
}

export function div(a: v128, b: v128): v128 {
  return DOUBLE ? f64x2.div(a, b) : f32x4.div(a, b);
}

/** `a b + c` */
export function madd(a: v128, b: v128, c: v128): v128 {
  return DOUBLE ? f64x2.relaxed_madd(a, b, c) : f32x4.relaxed_madd(a, b, c);
}

/** `c - a b` */
export function nmadd(a: v128, b: v128, c: v128): v128 {
  return DOUBLE ? f64x2.relaxed_nmadd(a, b, c) : f32x4.relaxed_nmadd(a, b, c);
}

export function less(a: v128, b: v128): v128 {
  return DOUBLE ? f64x2.lt(a, b) : f32x4.lt(a, b);
}

/** The real part of `a b`. */
export function productRe(aRe: v128, aIm: v128, bRe: v128, bIm: v128): v128 {
  return nmadd(aIm, bIm, mul(aRe, bRe));
}

/** The imaginary part of `a b`. */
export function productIm(aRe: v128, aIm: v128, bRe: v128, bIm: v128): v128 {
  return madd(aIm, bRe, mul(aRe, bIm));
}

export function lowHalves(a: v128, b: v128): v128 {
  return v128.shuffle<f64>(a, b, 0, 2);
}

export function highHalves(a: v128, b: v128): v128 {
  return v128.shuffle<f64>(a, b, 1, 3);
}

export function lowLanes(a: v128, b: v128): v128 {
  return v128.shuffle<f32>(a, b, 0, 4, 1, 5);
}

export function highLanes(a: v128, b: v128): v128 {
  return v128.shuffle<f32>(a, b, 2, 6, 3, 7);
}

/** `memory.fill` works a byte at a time on shared memory. */
export function clear(start: usize, bytes: usize): void {
  for (let at = start; at < start + bytes; at += VECTOR) v128.store(at, zero());
}

/** Element `index` of a float64 record. */
export function field(record: usize, index: i32): f64 {
  return load<f64>(record + 8 * usize(index));
}
