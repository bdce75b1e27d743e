import { expect, test } from 'vitest';
import { ToneMeter } from '../../src/main/imaging/tone.ts';

function greysOf(...parts) {
  const meter = new ToneMeter();
  const levels = parts.flatMap((amplitudes) => [
    ...meter.measure(Float32Array.from(amplitudes.flatMap((a) => [0.6 * a, -0.8 * a]))),
  ]);
  const curve = meter.curve();
  return levels.map((level) => curve[level]);
}

/** The quantiles of fully developed speckle (Rayleigh) of unit power, darkest first. */
const SPECKLE = Array.from({ length: 20_000 }, (_, i) => Math.sqrt(-Math.log(1 - (i + 0.5) / 20_000)));
const MEDIAN = SPECKLE.length / 2;
const ofDb = (db) => 10 ** (db / 20);

test('speckle is a dark grey, in order of amplitude, and none of it white', () => {
  const greys = greysOf(SPECKLE);
  expect(greys).toEqual(greys.toSorted((a, b) => a - b));
  expect(greys[MEDIAN]).toBeGreaterThan(55);
  expect(greys[MEDIAN]).toBeLessThan(100);
  expect(greys.at(-1)).toBeLessThan(200);
});

test.each([2 ** -90, 2 ** 90])('a gain of %d changes nothing', (gain) => {
  expect(greysOf(SPECKLE.map((a) => a * gain))).toEqual(greysOf(SPECKLE));
});

test('empty pixels are black and leave the exposure alone', () => {
  const empty = Array(50_000).fill(0);
  expect(greysOf(SPECKLE, empty)).toEqual([...greysOf(SPECKLE), ...empty]);
  expect(greysOf([0, 0])).toEqual([0, 0]);
});

test('bright targets keep their order up to white, and do not darken the ground', () => {
  const greys = greysOf(SPECKLE, [20, 30, 40, 45, 50].map(ofDb));
  const targets = greys.slice(-5);
  expect(targets).toEqual([...new Set(targets)].sort((a, b) => a - b));
  expect(targets.at(-1)).toBe(255);
  // They move the 99th percentile, and so the mean under it, by a hair.
  expect(Math.abs(greys[MEDIAN] - greysOf(SPECKLE)[MEDIAN])).toBeLessThanOrEqual(1);
});

test('far sidelobes of a target over nothing stay dark', () => {
  const greys = greysOf([1], Array(200).fill(ofDb(-60)), Array(10_000).fill(ofDb(-100)));
  expect(greys[0]).toBe(255);
  expect(greys[1]).toBeLessThan(50);
});
