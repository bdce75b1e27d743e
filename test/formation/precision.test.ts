import { describe, expect, test } from 'vitest';
import { UserError } from '../../src/shared/errors.ts';
import { cramped, everyBackend } from '../support/backends.ts';
import { modelCollect } from '../support/collect-model.ts';
import { apart, seeded } from '../support/earth.ts';
import { accuracyOf, form, openModel, openProfiles, PROMISES_DB, samplePixels } from '../support/forming.ts';
import { oracleProfileSum, pixelAt, ratioDb } from '../support/oracle.ts';

const backends = await everyBackend();
const [cpu] = backends;
const MODES = [{ precision: 'mixed' }, { precision: 'float-float' }, { precision: 'mixed', phaseLut: true }];
const ARITHMETIC_DB = 100;

async function expectNearDouble(history, settings, backend) {
  const double = await form(history, { ...settings, precision: 'double' }, cpu);
  for (const mode of MODES) {
    const image = await form(history, { ...settings, ...mode }, backend);
    expect.soft(ratioDb(double, image), JSON.stringify(mode)).toBeGreaterThan(ARITHMETIC_DB);
  }
  return double;
}

/** White-noise profiles from 770 km. */
function orbitalProfiles({ bins, binM, pulses = 24 }) {
  const random = seeded(bins);
  const positions = Array.from({ length: pulses }, (_, i) => [
    555_000.3 - 40 * i,
    99_000.7 + 530 * i,
    524_000.1,
  ]);
  return {
    profiles: positions.map(() => Array.from({ length: 2 * bins }, () => Math.fround(random() - 0.5))),
    positions,
    rangesM: positions.map((position) => apart(position, [0, 0, 0]) + random()),
    carrierHz: 9.6e9,
    binM,
  };
}

const SIZE = [70, 66];
const everyPixel = samplePixels(SIZE, Infinity);
const lattice = (spacing, center) =>
  everyPixel.map((pixel) => pixelAt({ size: SIZE, spacing, center }, pixel));
const random = seeded(5);
const scattered = everyPixel.map(() => [6000, 6000, 400].map((spanM) => spanM * (random() - 0.5)));
const VOXELS = {
  'a fine lattice': { voxels: lattice(0.7, [3, -2]), bins: 513, binM: 0.25 },
  'a fine lattice 3 km out': { voxels: lattice(0.7, [2500, -1700]), bins: 16_000, binM: 0.25 },
  'a lattice of finely sampled profiles': { voxels: lattice(2, [3, -2]), bins: 4096, binM: 0.05 },
  'a lattice 4 km across': { voxels: lattice(60), bins: 8192, binM: 0.5 },
  'an upright, skewed lattice': {
    voxels: lattice(0.7).map(([x, y]) => [x + 0.5 * y, 0.2 * x, y]),
    bins: 513,
    binM: 0.25,
  },
  'voxels scattered over 6 km': { voxels: scattered, bins: 8192, binM: 0.7 },
  'float32 voxels': {
    voxels: lattice(0.7, [900, 0]).map((voxel) => voxel.map(Math.fround)),
    voxelBytes: 4,
    bins: 4096,
    binM: 0.5,
  },
};

describe.each(backends)('$name', (backend) => {
  test.each([
    [{}, { window: 'none' }],
    [
      { squintDeg: 30, doppler: true, sceneM: [4100, -2700] },
      { center: [4100, -2700], quality: 'exact' },
    ],
    [{ mode: 'STRIPMAP', format: 'CI4', ampSF: true }, { window: 'taylor' }],
    [{ domain: 'TOA' }, { window: 'none' }],
    [{ domain: 'TOA', sgn: 1, bistatic: true }, { window: 'hann' }],
    [{ lookDeg: 5 }, { spacing: 2.5 }],
  ])('each precision is within 100 dB of double at 770 km: %j %j', async (features, settings) => {
    const history = await openModel(modelCollect({ ...features, samples: 160 }));
    await expectNearDouble(history, { size: SIZE, spacing: 0.7, ...settings }, backend);
  });

  test.each(Object.keys(VOXELS))('so are range profiles summed at %s', async (name) => {
    const given = orbitalProfiles(VOXELS[name]);
    const double = await expectNearDouble(
      await openProfiles(given, { size: SIZE, ...VOXELS[name] }),
      {},
      backend,
    );
    // float64 holds 770 km to 1e-10 m, or 5e-8 rad, and the image is rounded to float32.
    expect(ratioDb(oracleProfileSum(given, VOXELS[name].voxels), double)).toBeGreaterThan(130);
  });

  test.each([8, 16])(
    'profiles of %i-byte samples add to an initial image, and nothing beyond their ends',
    async (complexBytes) => {
      const given = { ...orbitalProfiles({ bins: 41, binM: 0.5, pulses: 9 }), rangesM: [769_677] };
      const initial = everyPixel.flatMap(([row, col]) => [row / 64, -col / 64]);
      const grid = { spacing: 0.75, center: [30, 0] };
      const voxels = lattice(grid.spacing, grid.center);
      const sums = oracleProfileSum(given, voxels);
      expect(new Set(sums.map((value) => value === 0)).size).toBe(2);
      const expected = sums.map((value, i) => value + initial[i]);
      for (const [arrays, settings] of [
        [{ voxels }, {}],
        [{}, grid],
      ]) {
        const history = await openProfiles(given, { size: SIZE, initial, complexBytes, ...arrays });
        expect(ratioDb(expected, await form(history, settings, cramped(backend, 4)))).toBeGreaterThan(
          ARITHMETIC_DB,
        );
      }
    },
  );

  test.each(MODES)('voxels exactly on the first and last bins count: %j', async (mode) => {
    for (const [bins, binM] of [
      [7, 0.25],
      [8, 0.5],
      [120, 0.125],
    ]) {
      const given = {
        ...orbitalProfiles({ bins, binM, pulses: 1 }),
        positions: [[-4096, 0, 0]],
        rangesM: [4096],
      };
      const voxels = Array.from({ length: bins + 4 }, (_, i) => [(i - 2 - (bins >> 1)) * binM, 0, 0]);
      const image = await form(
        await openProfiles(given, { size: [voxels.length, 1], voxels }),
        mode,
        backend,
      );
      expect(ratioDb(oracleProfileSum(given, voxels), image)).toBeGreaterThan(ARITHMETIC_DB);
    }
  });

  test.each(Object.keys(PROMISES_DB))(
    'float keeps the promise of %s quality wherever it is accepted',
    async (quality) => {
      const settings = { size: [24, 24], spacing: 0.1, center: [0, 0], quality };
      const outcomes = new Set();
      // Ranges just above a power of two round worst, and on a circle every pulse shares the rounding.
      for (let step = 0; step < 24; step++) {
        const rangeM =
          2 ** ({ preview: 9, standard: 6, exact: 1 }[quality] + (step % 4)) * (1.01 + 0.013 * step);
        const positions = Array.from({ length: 8 }, (_, i) =>
          [0.8 * Math.cos(step + i / 99), 0.8 * Math.sin(step + i / 99), 0.6].map((part) => part * rangeM),
        );
        const given = { ...orbitalProfiles({ bins: 41, binM: 1, pulses: 8 }), positions, rangesM: [rangeM] };
        const history = await openProfiles(given, settings);
        const defined = oracleProfileSum(
          given,
          samplePixels(settings.size, Infinity).map((pixel) => pixelAt(settings, pixel)),
        );
        const result = await form(history, { ...settings, precision: 'float' }, backend).catch(
          (error) => error,
        );
        outcomes.add(result instanceof UserError);
        if (!(result instanceof UserError))
          expect(ratioDb(defined, result)).toBeGreaterThan(PROMISES_DB[quality]);
        else if (quality !== 'preview') {
          // The quality changes nothing else in a plain sum. The prediction has a margin of 3.5 dB, and is rounded down.
          const measuredDb = ratioDb(
            defined,
            await form(history, { ...settings, precision: 'float', quality: 'preview' }, backend),
          );
          const spareDb = measuredDb - Number(/about (\d+) dB/.exec(result.message)[1]);
          expect(spareDb).toBeGreaterThan(0);
          expect(spareDb).toBeLessThan(7);
        }
      }
      expect(outcomes.size).toBe(2);
    },
  );

  test('float serves a drone at standard quality, and is refused from orbit', async () => {
    const settings = { size: [40, 40], spacing: 0.2, center: [0, 0], window: 'none', precision: 'float' };
    const model = modelCollect({ platform: 'drone', doppler: true });
    expect(
      accuracyOf(await form(await openModel(model), settings, backend), model, settings),
    ).toBeGreaterThan(50);
    await expect(
      form(await openModel(modelCollect()), { ...settings, quality: 'preview' }, backend),
    ).rejects.toThrow(/float would reach only about -?\d dB/);
  });
});

test('a preview with coarse pixels keeps the arithmetic of `mixed` from orbit', async () => {
  const history = await openModel(modelCollect({ samples: 600 }));
  await expectNearDouble(history, { size: [70, 66], spacing: 6, center: [0, 0], quality: 'preview' }, cpu);
});
