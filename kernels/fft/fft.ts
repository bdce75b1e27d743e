import {
  add,
  COMPLEX,
  loadSplat,
  madd,
  mul,
  nmadd,
  productIm,
  productRe,
  REAL,
  splat,
  sub,
  VECTOR,
} from '../common/simd';

// An in-place FFT with the kernel exp(+j 2 pi n k / N), decimated in time. Each lane is a transform of its own,
// so no butterfly needs a shuffle. A point is a vector of real parts, then one of imaginary parts. The input is
// in digit-reversed order.

export const POINT: usize = 2 * VECTOR;

/** Transforms up to this size stay in the first-level cache, and run pass by pass. */
const CACHED_POINTS: i32 = 512;

function re(point: usize): v128 {
  return v128.load(point);
}

function im(point: usize): v128 {
  return v128.load(point, VECTOR);
}

function put(point: usize, real: v128, imaginary: v128): void {
  v128.store(point, real);
  v128.store(point, imaginary, VECTOR);
}

function twistRe(real: v128, imaginary: v128, twiddle: usize): v128 {
  return productRe(real, imaginary, loadSplat(twiddle), loadSplat(twiddle + REAL));
}

function twistIm(real: v128, imaginary: v128, twiddle: usize): v128 {
  return productIm(real, imaginary, loadSplat(twiddle), loadSplat(twiddle + REAL));
}

/** Stores `a + j b` at `plus` and `a - j b` at `minus`. */
function putPair(plus: usize, minus: usize, aRe: v128, aIm: v128, bRe: v128, bIm: v128): void {
  put(plus, sub(aRe, bIm), add(aIm, bRe));
  put(minus, add(aRe, bIm), sub(aIm, bRe));
}

function butterfly2(p0: usize, stride: usize, twiddles: usize): void {
  const p1 = p0 + stride;
  const r0 = re(p0),
    i0 = im(p0),
    a1 = re(p1),
    b1 = im(p1);
  const r1 = twistRe(a1, b1, twiddles),
    i1 = twistIm(a1, b1, twiddles);
  put(p0, add(r0, r1), add(i0, i1));
  put(p1, sub(r0, r1), sub(i0, i1));
}

function butterfly3(p0: usize, stride: usize, twiddles: usize): void {
  const p1 = p0 + stride,
    p2 = p1 + stride;
  const r0 = re(p0),
    i0 = im(p0),
    a1 = re(p1),
    b1 = im(p1),
    a2 = re(p2),
    b2 = im(p2);
  const r1 = twistRe(a1, b1, twiddles),
    i1 = twistIm(a1, b1, twiddles);
  const r2 = twistRe(a2, b2, twiddles + COMPLEX),
    i2 = twistIm(a2, b2, twiddles + COMPLEX);
  const sumRe = add(r1, r2),
    sumIm = add(i1, i2);
  const half = splat(0.5),
    sine = splat(0.8660254037844386);
  put(p0, add(r0, sumRe), add(i0, sumIm));
  putPair(
    p1,
    p2,
    nmadd(half, sumRe, r0),
    nmadd(half, sumIm, i0),
    mul(sine, sub(r1, r2)),
    mul(sine, sub(i1, i2)),
  );
}

/** The first pass of a transform has unit twiddles, and leaves them out. */
function butterfly4(p0: usize, stride: usize, twiddles: usize, twisted: bool): void {
  const p1 = p0 + stride,
    p2 = p1 + stride,
    p3 = p2 + stride;
  const r0 = re(p0),
    i0 = im(p0),
    a2 = re(p2),
    b2 = im(p2);
  const r2 = twisted ? twistRe(a2, b2, twiddles + COMPLEX) : a2;
  const i2 = twisted ? twistIm(a2, b2, twiddles + COMPLEX) : b2;
  const a1 = re(p1),
    b1 = im(p1),
    a3 = re(p3),
    b3 = im(p3);
  const r1 = twisted ? twistRe(a1, b1, twiddles) : a1;
  const i1 = twisted ? twistIm(a1, b1, twiddles) : b1;
  const r3 = twisted ? twistRe(a3, b3, twiddles + 2 * COMPLEX) : a3;
  const i3 = twisted ? twistIm(a3, b3, twiddles + 2 * COMPLEX) : b3;
  const evenRe = add(r0, r2),
    evenIm = add(i0, i2),
    oddRe = add(r1, r3),
    oddIm = add(i1, i3);
  put(p0, add(evenRe, oddRe), add(evenIm, oddIm));
  put(p2, sub(evenRe, oddRe), sub(evenIm, oddIm));
  putPair(p1, p3, sub(r0, r2), sub(i0, i2), sub(r1, r3), sub(i1, i3));
}

function butterfly5(p0: usize, stride: usize, twiddles: usize): void {
  const p1 = p0 + stride,
    p2 = p1 + stride,
    p3 = p2 + stride,
    p4 = p3 + stride;
  const a1 = re(p1),
    b1 = im(p1),
    a4 = re(p4),
    b4 = im(p4);
  const r1 = twistRe(a1, b1, twiddles),
    i1 = twistIm(a1, b1, twiddles);
  const r4 = twistRe(a4, b4, twiddles + 3 * COMPLEX),
    i4 = twistIm(a4, b4, twiddles + 3 * COMPLEX);
  const outerRe = add(r1, r4),
    outerIm = add(i1, i4),
    outerOddRe = sub(r1, r4),
    outerOddIm = sub(i1, i4);
  const a2 = re(p2),
    b2 = im(p2),
    a3 = re(p3),
    b3 = im(p3);
  const r2 = twistRe(a2, b2, twiddles + COMPLEX),
    i2 = twistIm(a2, b2, twiddles + COMPLEX);
  const r3 = twistRe(a3, b3, twiddles + 2 * COMPLEX),
    i3 = twistIm(a3, b3, twiddles + 2 * COMPLEX);
  const innerRe = add(r2, r3),
    innerIm = add(i2, i3),
    innerOddRe = sub(r2, r3),
    innerOddIm = sub(i2, i3);
  const cos1 = splat(0.30901699437494745),
    cos2 = splat(-0.8090169943749475);
  const sin1 = splat(0.9510565162951535),
    sin2 = splat(0.5877852522924731);
  const r0 = re(p0),
    i0 = im(p0);
  put(p0, add(r0, add(outerRe, innerRe)), add(i0, add(outerIm, innerIm)));
  putPair(
    p1,
    p4,
    madd(cos2, innerRe, madd(cos1, outerRe, r0)),
    madd(cos2, innerIm, madd(cos1, outerIm, i0)),
    madd(sin2, innerOddRe, mul(sin1, outerOddRe)),
    madd(sin2, innerOddIm, mul(sin1, outerOddIm)),
  );
  putPair(
    p2,
    p3,
    madd(cos1, innerRe, madd(cos2, outerRe, r0)),
    madd(cos1, innerIm, madd(cos2, outerIm, i0)),
    nmadd(sin1, innerOddRe, mul(sin2, outerOddRe)),
    nmadd(sin1, innerOddIm, mul(sin2, outerOddIm)),
  );
}

function passOf(radix: i32, data: usize, points: i32, span: i32, twiddles: usize): void {
  const stride = usize(span) * POINT;
  const end = data + usize(points) * POINT;
  for (let group = data; group < end; group += usize(radix) * stride) {
    let twiddle = twiddles + usize(span - 1) * COMPLEX;
    for (let point = group; point < group + stride; point += POINT) {
      if (radix == 2) butterfly2(point, stride, twiddle);
      else if (radix == 3) butterfly3(point, stride, twiddle);
      else if (radix == 4) butterfly4(point, stride, twiddle, true);
      else butterfly5(point, stride, twiddle);
      twiddle += usize(radix - 1) * COMPLEX;
    }
  }
}

/** Joins each `radix` neighbouring transforms of `span` points into one. */
export function fftPass(radix: i32, data: usize, points: i32, span: i32, twiddles: usize): void {
  if (radix == 4 && span == 1) {
    const end = data + usize(points) * POINT;
    for (let point = data; point < end; point += 4 * POINT) butterfly4(point, POINT, 0, false);
  } else if (radix == 4) passOf(4, data, points, span, twiddles);
  else if (radix == 2) passOf(2, data, points, span, twiddles);
  else if (radix == 3) passOf(3, data, points, span, twiddles);
  else passOf(5, data, points, span, twiddles);
}

/** Transforms `points` points in `passes` passes, whose radices are int32 at `radices`. Depth first. */
export function fft(data: usize, points: i32, passes: i32, radices: usize, twiddles: usize): void {
  if (points <= CACHED_POINTS) {
    for (let pass = 0, span = 1; pass < passes; pass++) {
      const radix = load<i32>(radices + 4 * usize(pass));
      fftPass(radix, data, points, span, twiddles);
      span *= radix;
    }
    return;
  }
  const radix = load<i32>(radices + 4 * usize(passes - 1));
  const span = points / radix;
  for (let part = 0; part < radix; part++) {
    fft(data + usize(part * span) * POINT, span, passes - 1, radices, twiddles);
  }
  fftPass(radix, data, points, span, twiddles);
}
