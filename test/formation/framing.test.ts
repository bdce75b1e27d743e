import { describe, expect, test } from 'vitest';
import { findInput } from '../../src/main/formats/find-inputs.ts';
import { openChannel, openCollect } from '../../src/main/formats/open-collect.ts';
import { gridCorners } from '../../src/shared/geometry/grid.ts';
import { afrlFields, steps, writeAfrl } from '../support/afrl-files.ts';
import { cpuBackend } from '../support/backends.ts';
import { modelCollect } from '../support/collect-model.ts';
import { apart, C, DEGREE, placeOf } from '../support/earth.ts';
import { accuracyOf, form, layOut, openModel } from '../support/forming.ts';
import { scratchFolder } from '../support/scratch.ts';

const cpu = cpuBackend();
const gridOf = async (history, settings) => (await layOut(history, settings)).pixels.grid;

describe.each([
  { lookDeg: 90 },
  { lookDeg: 45, axesDeg: 30, surface: 'HAE', place: [-16.8, 179.99995, 12] },
  { lookDeg: 200, axesDeg: 115, platform: 'air', bistatic: true },
])('the default grid of %j', (features) => {
  const model = modelCollect({ ...features, areaHalfM: [40, 25] });

  test("just encloses the image area, at the IARP's height", async () => {
    const grid = await gridOf(await openModel(model));
    const [cos, sin] = [Math.cos, Math.sin].map((part) => Math.abs(part(model.axesDeg * DEGREE)));
    [80 * cos + 50 * sin, 80 * sin + 50 * cos].forEach((sideM, axis) => {
      const excess = [grid.width, grid.height][axis] - sideM / grid.spacingM;
      expect(excess).toBeGreaterThan(-0.01);
      expect(excess).toBeLessThan(1.01);
    });
    for (const corner of gridCorners(grid))
      expect(placeOf(model.frame.point(corner))[2]).toBeCloseTo(model.place[2], 6);
  });

  test('samples the spectrum 1.25 times', async () => {
    const widths = [0, 1].map((axis) => {
      const cycles = model.vectors.flatMap(({ TxPos, RcvPos, FX1, FX2 }) => {
        const [tx, rcv] = [TxPos, RcvPos].map(
          (end) => model.frame.enuOf(end)[axis] / apart(end, model.frame.origin),
        );
        return [FX1, FX2].map((hertz) => (hertz * (tx + rcv)) / C);
      });
      return Math.max(...cycles) - Math.min(...cycles);
    });
    // The spacing has three digits, and the area's corners see a slightly different spectrum.
    expect(1 / ((await gridOf(await openModel(model))).spacingM * Math.max(...widths))).toBeCloseTo(1.25, 1);
  });
});

test('--orient radar puts the radar at the top', async () => {
  const model = modelCollect({ lookDeg: 230, pulses: 49 });
  const settings = { size: [20, 30], spacing: 0.6, center: [3, 4], orient: 'radar', window: 'none' };
  const history = await openModel(model);
  const { topBearingDeg } = await gridOf(history, settings);
  expect(topBearingDeg).toBeCloseTo(230, 2);
  const image = await form(history, settings, cpu);
  expect(accuracyOf(image, model, { ...settings, bearingDeg: topBearingDeg })).toBeGreaterThan(50);
});

// EGM96 lies 30.7 m below the ellipsoid at Atlanta.
test.each([
  [{ datum: 'ellipsoid' }, 290],
  [{ datum: 'ellipsoid', heightM: 350 }, 350],
  [{ datum: 'msl', heightM: 350 }, 319.3],
])('--at centres the image on a place: %j', async (height, expectedM) => {
  const model = modelCollect();
  const at = { latDeg: 33.67, lonDeg: -84.41, ...height };
  const [centre] = gridCorners(await gridOf(await openModel(model), { at, size: [1, 1] }));
  const [latDeg, lonDeg, heightM] = placeOf(model.frame.point(centre));
  expect(Math.hypot(latDeg - at.latDeg, lonDeg - at.lonDeg)).toBeLessThan(1e-10);
  expect(heightM).toBeCloseTo(expectedM, 1);
});

test('a coarse --spacing earns a notice and drops no data', async () => {
  const model = modelCollect();
  const settings = { size: [9, 7], spacing: 3, window: 'none' };
  const history = await openModel(model);
  expect((await layOut(history, settings)).notices).toEqual([expect.stringMatching(/undersample/)]);
  expect(accuracyOf(await form(history, settings, cpu), model, settings)).toBeGreaterThan(50);
});

test('--pulses counts stored rows, and leaves out its end', async () => {
  const model = modelCollect({ gaps: true });
  const settings = { size: [9, 7], spacing: 0.6, window: 'hann', pulses: { from: 10, to: 25 } };
  const image = await form(await openModel(model), settings, cpu);
  expect(accuracyOf(image, { ...model, vectors: model.vectors.slice(10, 25) }, settings)).toBeGreaterThan(50);
});

test.each([
  [{}, { center: [5000, 0] }, /outside the swath/],
  [
    { mode: 'STRIPMAP', lookDeg: 90, platform: 'air' },
    { center: [0, 800], size: [8, 8], spacing: 0.4 },
    /outside the swath/,
  ],
  [{}, { at: { latDeg: -33, lonDeg: 100 } }, /far outside the swath/],
  [{}, { pulses: { from: 48 } }, /selects no usable vector/],
  [{}, { spacing: 1e-6 }, /over the limit/],
  [{}, { size: [100_000, 100_000] }, /far more than/],
])('%j with %j is refused', async (features, settings, message) => {
  await expect(form(await openModel(modelCollect(features)), settings, cpu)).rejects.toThrow(message);
});

test.each([
  ['an arc facing east', steps(81, -2, 0.05)],
  ['an arc facing north-east', steps(81, 43, 0.05)],
  ['a full circle', steps(7200, 0, 0.05)],
])('the default grid of %s in a .mat is just free of aliases', async (_, azimuthsDeg) => {
  const fields = afrlFields({ azimuthsDeg, type: 'float64' });
  const collect = await openCollect(
    await findInput([writeAfrl(scratchFolder(), 'pass.mat', fields)], console.error),
  );
  const grid = await gridOf((await openChannel(collect)).history, { spacing: 0.01 }).finally(() =>
    collect.close(),
  );
  const antennas = azimuthsDeg.map((_, i) => ['x', 'y', 'z'].map((axis) => fields[axis].real[i]));
  // Turns of phase between neighbouring frequencies, and between neighbouring pulses.
  const turns = gridCorners(grid).flatMap((corner) => {
    const delaysS = antennas.map((each) => (2 * (apart(each, corner) - Math.hypot(...each))) / C);
    return delaysS.slice(1).flatMap((delayS, i) => [delayS * 2 ** 21, (delayS - delaysS[i]) * 9.6e9]);
  });
  // The extent takes wavefronts as plane, which is good to about 1%.
  expect(Math.abs(turns.reduce((most, each) => Math.max(most, Math.abs(each)), 0) - 0.5)).toBeLessThan(0.01);
});
