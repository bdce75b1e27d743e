import { complexSinc } from './sinc.ts';

/** The modified Bessel function I0, by its power series, whose terms are all positive. */
function besselI0(x: number): number {
  let sum = 1;
  for (let k = 1, term = 1; term > sum * Number.EPSILON; k++) {
    term *= (x / (2 * k)) ** 2;
    sum += term;
  }
  return sum;
}

/** The Kaiser window on `-1 <= u <= 1`: 1 in the middle, 0 outside. */
export function kaiser(u: number, beta: number): number {
  return Math.abs(u) > 1 ? 0 : besselI0(beta * Math.sqrt(1 - u * u)) / besselI0(beta);
}

/**
 * Makes the transform of the Kaiser window: the integral of `kaiser(u) exp(-j 2 pi cycles u)` over `u`.
 * It is a sinc whose argument is imaginary within the main lobe.
 */
export function kaiserTransform(beta: number): (cycles: number) => number {
  const gain = 2 / besselI0(beta);
  return (cycles) => {
    const squared = 4 * cycles * cycles - (beta / Math.PI) ** 2;
    const root = Math.sqrt(Math.abs(squared));
    return gain * (squared < 0 ? complexSinc(0, root) : complexSinc(root, 0))[0];
  };
}
