import { expect, test } from 'vitest';
import { kaiser, kaiserTransform } from '../../src/shared/maths/kaiser.ts';
import { complexSinc, complexSincArray, sinc, sincArray } from '../../src/shared/maths/sinc.ts';

// Figures are from numpy.sinc. Its argument is not reduced, which costs it about 1e-14 at these sizes.
const NUMPY_TOLERANCE = 1e-13;

test.each([
  [0.25, 0.9003163161571061],
  [-1.5, -0.2122065907891938],
  [1e-9, 1],
  [7.3, -0.03527645306852623],
])('sinc(%d) agrees with NumPy', (x, expected) => {
  expect(Math.abs(sinc(x) / expected - 1)).toBeLessThan(NUMPY_TOLERANCE);
});

test.each([
  [0.5, 0.5, 0.7986963159564631, -0.7986963159564631],
  [-2.25, 1, 1.3970917106008764, -0.5343501813312642],
  [0, 3, 657.3973296133546, 0],
  [1e-8, -1e-8, 1, 2.10639813308154e-16],
  [4, 0.1, 0.0006349348569172283, 0.025397394276690764],
  [30.5, -20, 7.074793696977229e24, 4.6392089816243916e24],
])('sinc(%d + %d j) agrees with NumPy', (x, y, re, im) => {
  const value = complexSinc(x, y);
  expect(Math.hypot(value[0] - re, value[1] - im) / Math.hypot(re, im)).toBeLessThan(NUMPY_TOLERANCE);
});

test('sinc is exactly 1 at zero and 0 at other integers, and accurate far out', () => {
  expect([0, -0, 1, -2, 1e15, -1e300].map(sinc)).toEqual([1, 1, 0, 0, 0, 0]);
  expect(complexSinc(0, 0)).toEqual([1, 0]);
  expect(sinc(2 ** 40 + 0.5) * Math.PI * (2 ** 40 + 0.5)).toBeCloseTo(1, 14);
});

test('sinc stays at 1 for the smallest numbers', () => {
  for (const tiny of [1e-200, 1e-320, 5e-324]) {
    expect(sinc(tiny)).toBeCloseTo(1, 14);
    expect(complexSinc(tiny, -tiny)[0]).toBeCloseTo(1, 14);
  }
});

test.each([NaN, Infinity, -Infinity])('sinc of %d is NaN', (x) => {
  expect([sinc(x), ...complexSinc(x, 1), ...complexSinc(0, x)]).toEqual(Array(5).fill(NaN));
});

test.each([Float32Array, Float64Array])('arrays keep their type: %o', (Floats) => {
  expect(sincArray(Floats.of(0, 0.5, 3))).toEqual(Floats.of(1, 2 / Math.PI, 0));
  expect(complexSincArray(Floats.of(0, 0, 0.5, 0))).toEqual(Floats.of(1, 0, 2 / Math.PI, 0));
});

test.each([0, 0.7, 9 / (2 * Math.PI), 3.2])('the Kaiser transform at %d cycles is its integral', (cycles) => {
  const steps = 20_000;
  let integral = 0;
  for (let i = 0; i < steps; i++) {
    const u = (2 * i + 1) / steps - 1;
    integral += (2 / steps) * kaiser(u, 9) * Math.cos(2 * Math.PI * cycles * u);
  }
  // The midpoint rule errs by under the square of its step.
  expect(kaiserTransform(9)(cycles)).toBeCloseTo(integral, 8);
});
