import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { isZip } from '../../src/main/formats/npz/detect.ts';
import { openNpz } from '../../src/main/formats/npz/open.ts';
import { expectedSamples, steps } from '../support/afrl-files.ts';
import { npyBytes, npzBytes } from '../support/npz-writer.ts';
import { memorySource, mutationsOf, readSignal, refusal, survives } from '../support/reading.ts';

const fixture = (name) => readFileSync(join(import.meta.dirname, `../fixtures/npz/${name}.npz`));

async function withHistory(source, use) {
  const collect = await openNpz(source);
  try {
    return await use(await collect.openChannel(collect.referenceChannel), collect);
  } finally {
    await collect.close();
  }
}

const readEverything = (bytes) =>
  withHistory(memorySource(bytes, 'in.npz'), async ({ signal, vectors, voxels, initialImage }) => {
    const rasters = [voxels, initialImage].filter(Boolean);
    for (const { width, height, read } of rasters) await read({ row: 0, col: 0, width, height });
    return readSignal(signal, [0, vectors.count]);
  });

const filled = (shape, value = 1) =>
  npyBytes('<f8', shape, new Float64Array(shape.reduce((a, b) => a * b, 1)).fill(value));
const arraysOf = (pulses = 4, bins = 7) => ({
  range_profiles: npyBytes('<c8', [pulses, bins], new Float32Array(2 * pulses * bins)),
  positions: filled([pulses, 3]),
  range_to_mcp: filled([]),
  center_frequency: filled([]),
  bin_spacing: filled([]),
});

describe.each(['plain', 'fortran-big-endian', 'other-types', 'zip64'])('%s.npz, saved by NumPy', (name) => {
  const otherTypes = name === 'other-types';

  test('gives its geometry', async () => {
    expect(isZip(fixture(name))).toBe(true);
    const source = memorySource(fixture(name));
    await withHistory(source, ({ domain, sgn, vectors }, { channels }) => {
      expect(channels).toEqual([{ id: '1', vectors: 4, samples: 7 }]);
      expect([domain, sgn]).toEqual(['profiles', -1]);
      expect([...vectors.row]).toEqual([0, 1, 2, 3]);
      expect([...vectors.txM]).toEqual(steps(12, 1000));
      expect(vectors.rcvM).toEqual(vectors.txM);
      expect([...vectors.referencePathM]).toEqual(steps(4, 4000, otherTypes ? 0 : 2));
      // Bins of 0.25 m are 1.6678 ns of two-way delay, which samples a band of 599.58 MHz.
      const stepS = 1.6678204759907602e-9;
      const expected = {
        scss: stepS,
        sc0: -3 * stepS,
        toa1S: -3 * stepS,
        toa2S: 3 * stepS,
        fx1Hz: 9_300_207_542,
        fx2Hz: 9_899_792_458,
        ampSF: 1,
      };
      for (const [key, value] of Object.entries(expected)) expect(vectors[key][3] / value).toBeCloseTo(1, 14);
    });
    expect(source.closed).toBe(true);
  });

  test('gives any block of profiles and any region of its rasters, in any order', async () => {
    const span = (size) =>
      fc
        .nat(size - 1)
        .chain((start) => fc.tuple(fc.constant(start), fc.integer({ min: 1, max: size - start })));
    await withHistory(memorySource(fixture(name)), async ({ signal, voxels, initialImage }) => {
      expect(signal.encoding).toEqual({ type: otherTypes ? 'float64' : 'float32', bigEndian: false });
      expect([voxels.width, voxels.height, initialImage.width, initialImage.height]).toEqual([5, 3, 5, 3]);
      await fc.assert(
        fc.asyncProperty(
          span(4),
          span(7),
          span(3),
          span(5),
          async (pulses, bins, [row, height], [col, width]) => {
            expect(await readSignal(signal, pulses, bins)).toEqual(
              expectedSamples(steps(pulses[1], pulses[0]), steps(bins[1], bins[0])),
            );
            const pixels = (value) =>
              steps(height, row).flatMap((r) => steps(width, col).flatMap((c) => value(r, c)));
            const region = { row, col, width, height };
            expect([...(await voxels.read(region))]).toEqual(pixels((r, c) => steps(3, 100 * r + 10 * c)));
            expect([...(await initialImage.read(region))]).toEqual(
              pixels((r, c) => [10 * r + c, otherTypes ? 0 : 0.5]),
            );
          },
        ),
      );
    });
  });

  test('spoiled, gives the same samples or a FileError', async () => {
    await fc.assert(
      fc.asyncProperty(mutationsOf(fixture(name)), async (bytes) => {
        const samples = await survives(readEverything(bytes));
        if (Array.isArray(samples)) expect(samples).toEqual(expectedSamples(steps(4), steps(7)));
      }),
      { numRuns: 200 },
    );
  });
});

test('with an even number of bins, the reference range is bin bins / 2', async () => {
  await withHistory(memorySource(npzBytes(arraysOf(1, 8))), ({ vectors, voxels, initialImage }) => {
    expect(vectors.sc0[0] / vectors.scss[0]).toBe(-4);
    expect(vectors.toa2S[0] / vectors.scss[0]).toBeCloseTo(3, 12);
    expect([voxels, initialImage]).toEqual([undefined, undefined]);
  });
});

test.each([
  [/no array named positions or bin_spacing/, { positions: undefined, bin_spacing: undefined }],
  [/positions has shape \(3, 4\), but range_profiles has shape \(4, 7\)/, { positions: filled([3, 4]) }],
  [/range_to_mcp has shape \(5,\), but range_profiles has shape \(4, 7\)/, { range_to_mcp: filled([5]) }],
  [/range_to_mcp has shape \(2, 2\)/, { range_to_mcp: filled([2, 2]) }],
  [/bin_spacing has shape \(4,\)/, { bin_spacing: filled([4]) }],
  [/range_profiles is float64; it must be complex/, { range_profiles: filled([4, 7]) }],
  [/range_profiles has shape \(0, 7\)/, arraysOf(0, 7)],
  [/1048577 bins; the limit is 1048576/, arraysOf(1, 2 ** 20 + 1)],
  [/bin_spacing is complex64; it must be real/, { bin_spacing: npyBytes('<c8', [], new Float32Array(2)) }],
  [/voxels has shape \(2, 5\); it must be \(H, W, 3\)/, { voxels: filled([2, 5]) }],
  [/voxels has shape \(0, 5, 3\), which has no pixels/, { voxels: filled([0, 5, 3]) }],
  [
    /initial_image has shape \(5, 2\), but voxels has shape \(2, 5, 3\)/,
    { voxels: filled([2, 5, 3]), initial_image: filled([5, 2]) },
  ],
  [/initial_image has shape \(5,\)/, { initial_image: filled([5]) }],
  [/center_frequency holds 0; it must be positive/, { center_frequency: filled([], 0) }],
  [/range_to_mcp holds -1/, { range_to_mcp: filled([4], -1) }],
  [/bin_spacing holds NaN;/, { bin_spacing: filled([], NaN) }],
  [/too extreme/, { bin_spacing: filled([], 1e-320) }],
  [/positions holds Infinity at \[0, 0\]/, { positions: filled([4, 3], Infinity) }],
  [
    /voxels holds NaN at \[1, 2\]/,
    { voxels: npyBytes('<f4', [2, 5, 3], new Float32Array(30).fill(NaN, 22, 23)) },
  ],
  [/initial_image holds NaN/, { initial_image: filled([2, 5], NaN) }],
  [
    /range_profiles holds NaN at \[3, 6\]/,
    { range_profiles: npyBytes('<c8', [4, 7], new Float32Array(56).fill(NaN, 55)) },
  ],
  [/in.npz \(positions.npy\): is truncated/, { positions: filled([4, 3]).subarray(0, -8) }],
])('refuses an archive with %s', async (message, changes) => {
  expect(await refusal(readEverything(npzBytes({ ...arraysOf(), ...changes })))).toMatch(message);
});

test('refuses a damaged archive, and leaves its source to the caller', async () => {
  const claiming = (positions) => npzBytes(arraysOf(), { compressed: true, claims: { positions } });
  const flipped = npzBytes(arraysOf()).fill(1, 200, 201);
  expect(await refusal(readEverything(flipped))).toMatch(/range_profiles.*checksum/);
  expect(await refusal(readEverything(claiming({ size: 4e9 })))).toMatch(/positions.*unpack to 4000000000/);
  expect(await refusal(readEverything(claiming({ method: 12 })))).toMatch(/compression method 12/);
  expect(await refusal(readEverything(Buffer.alloc(0)))).toMatch(/is empty/);
  const source = memorySource(fixture('plain').subarray(0, 2000));
  expect(await refusal(openNpz(source))).toMatch(/truncated/);
  expect(source.closed).toBe(false);
});

test.each([
  { compressed: false, fortranOrder: false },
  { compressed: false, fortranOrder: true },
  { compressed: true, fortranOrder: false },
  { compressed: true, fortranOrder: true },
])(
  'opens without the profiles, then reads ascending blocks in linear time: %o',
  async ({ compressed, fortranOrder }) => {
    const [pulses, bins] = [1024, 1024];
    const values = new Float32Array(2 * pulses * bins).map((_, i) => Math.sin(i));
    const arrays = {
      ...arraysOf(pulses),
      range_profiles: npyBytes('<c8', [pulses, bins], values, fortranOrder),
    };
    const source = memorySource(npzBytes(arrays, { compressed }));
    await withHistory(source, async ({ signal }) => {
      expect(source.bytesRead).toBeLessThan(source.size / 4);
      for (let pulse = 0; pulse < pulses; pulse += 16) {
        const [real] = await readSignal(signal, [pulse, 16], [5, 100]);
        expect(real).toBe(values[2 * (fortranOrder ? 5 * pulses + pulse : pulse * bins + 5)]);
      }
    });
    // One pass for the checksum and one for the samples.
    expect(source.bytesRead).toBeLessThan(2.25 * source.size);
  },
);
