export type Complex = readonly [re: number, im: number];

/** `sin(pi x)`. The argument is reduced exactly first, so integers give 0 and large `x` loses nothing. */
export function sinPi(x: number): number {
  const nearest = Math.round(x);
  const value = Math.sin(Math.PI * (x - nearest));
  return nearest % 2 === 0 ? value : -value;
}

/** `cos(pi x)`, reduced as `sinPi` is. */
export function cosPi(x: number): number {
  return sinPi(0.5 - Math.abs(x % 2));
}

/** `sin(pi x) / (pi x)`: exactly 1 at zero, exactly 0 at other integers, NaN for non-finite `x`. */
export function sinc(x: number): number {
  // Adding zero turns -0 into 0.
  return x === 0 ? 1 : sinPi(x) / (Math.PI * x) + 0;
}

/** `sin(pi z) / (pi z)` for `z = re + j im`. Non-finite input gives NaN in both parts. */
export function complexSinc(re: number, im: number): Complex {
  if (!Number.isFinite(re) || !Number.isFinite(im)) return [NaN, NaN];
  if (im === 0) return [sinc(re), 0];
  // z is scaled to about unit size, so that its square neither overflows nor vanishes.
  const size = Math.max(Math.abs(re), Math.abs(im));
  const [x, y] = [re / size, im / size];
  const sineRe = (sinPi(re) * Math.cosh(Math.PI * im)) / (Math.PI * size);
  const sineIm = (cosPi(re) * Math.sinh(Math.PI * im)) / (Math.PI * size);
  const squared = x * x + y * y;
  return [(sineRe * x + sineIm * y) / squared, (sineIm * x - sineRe * y) / squared];
}

type Floats = Float32Array | Float64Array;

/** `sinc` of each element, in an array of the same type. */
export function sincArray<T extends Floats>(values: T): T {
  return values.map(sinc) as T;
}

/** `complexSinc` of each interleaved real and imaginary pair, in an array of the same type. */
export function complexSincArray<T extends Floats>(values: T): T {
  const result = values.slice() as T;
  for (let i = 0; i < values.length; i += 2) result.set(complexSinc(values[i], values[i + 1]), i);
  return result;
}
