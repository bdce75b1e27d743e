import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { gridCorners } from '../../src/shared/geometry/grid.ts';
import { cpuBackend } from '../support/backends.ts';
import { modelCollect } from '../support/collect-model.ts';
import { joinBlocks, pvpBytes } from '../support/cphd-writer.ts';
import { frameAt, placeOf, plus } from '../support/earth.ts';
import { accuracyOf, form, layOut, openCphdBytes, openModel } from '../support/forming.ts';
import { hasPublicData, publicData } from '../support/requirements.ts';

const cpu = cpuBackend();
const GRID = { size: [40, 30], spacing: 0.7, center: [0, 0], window: 'none' };
const CAPELLA = { collector: 'CAPELLA-9', declaredSgn: 1, format: 'CI4', ampSF: true };

async function expectFaithful(model, settings = {}) {
  const history = await openModel(model);
  expect(history.notices).toEqual([]);
  expect(accuracyOf(await form(history, { ...GRID, ...settings }, cpu), model, GRID)).toBeGreaterThan(50);
}

test('a Capella file follows SGN -1 unless told otherwise', async () => {
  expect(await openModel(modelCollect(CAPELLA))).toMatchObject({ sgn: -1, declaredSgn: 1 });
  await expectFaithful(modelCollect({ ...CAPELLA, sgn: 1 }), { sgn: 1 });
  await expectFaithful(modelCollect({ collector: 'not-capella', sgn: 1 }));
});

test.each([
  { mode: 'STRIPMAP', platform: 'air', axesDeg: 70 },
  { mode: 'STRIPMAP', squintDeg: 25, areaHalfM: [9000, 2000] },
  { mode: 'DYNAMIC STRIPMAP', surface: 'HAE', squintDeg: -20, areaHalfM: [3000, 3000] },
])('a valid Capella file keeps its area and polynomials: %j', (features) =>
  expectFaithful(modelCollect({ ...CAPELLA, ...features, pulses: 200 })),
);

test('so does one that slides so little that its whole area is always lit', () => {
  const model = modelCollect({ ...CAPELLA, mode: 'DYNAMIC STRIPMAP' });
  const { durationS } = model;
  return expectFaithful({
    ...model,
    codPoly: [[durationS / 2]],
    dwellPoly: [[1.01 * durationS]],
    dwellAt: undefined,
  });
});

test("ICEYE's EXPERIMENTAL mode is formed", () =>
  expectFaithful(modelCollect({ collector: 'ICEYE-X7', mode: 'EXPERIMENTAL' })));

test.each([1, 2])("Umbra's odd, varying grids are formed, with PVP layout %i", (seed) =>
  expectFaithful(modelCollect({ collector: 'Umbra-05', samples: 101, agile: true, doppler: true, seed })),
);

test('of a swath wider than its sampling, only what is held is imaged', async () => {
  const history = await openModel(modelCollect({ ...CAPELLA, samples: 16, swath: 2 }));
  expect(history.notices).toEqual([expect.stringMatching(/wider swath.*50\.0%/)]);
  const held = modelCollect({ ...CAPELLA, samples: 16, swath: 1 });
  expect(accuracyOf(await form(history, GRID, cpu), held, GRID)).toBeGreaterThan(50);
});

describe.runIf(hasPublicData())(
  "Capella's own stripmap XML, on a track through its reference geometry",
  () => {
    const [PULSES, SAMPLES, DURATION_S, GROUND_SHARE] = [200, 64, 3.9795, 0.92];

    async function open() {
      const text = readFileSync(publicData('vendor-xml', 'capella-3_20211229_stripmap.cphd.xml'), 'utf8')
        .replace(/(<NumVectors>)\d+/, `$1${PULSES}`)
        .replace(/(<\/NumVectors>\s*<NumSamples>)\d+/, `$1${SAMPLES}`);
      const xyz = (name) =>
        new RegExp(`<${name}>\\s*<X>(.*?)</X>\\s*<Y>(.*?)</Y>\\s*<Z>(.*?)<`).exec(text).slice(1).map(Number);
      const [iarp, position, velocity] = ['ECF', 'ARPPos', 'ARPVel'].map(xyz);
      const frame = frameAt(placeOf(iarp));
      const [east, north] = frame.enuOf(plus(iarp, velocity, GROUND_SHARE));
      const footprintAt = (timeS) => [east * (timeS - DURATION_S / 2), north * (timeS - DURATION_S / 2), 0];
      const vectors = Array.from({ length: PULSES }, (_, index) => {
        const timeS = (DURATION_S * index) / (PULSES - 1);
        const antenna = plus(position, velocity, timeS - DURATION_S / 2);
        return {
          ...{
            TxTime: timeS,
            TxPos: antenna,
            TxVel: velocity,
            RcvTime: timeS,
            RcvPos: antenna,
            RcvVel: velocity,
          },
          ...{ SRPPos: frame.point(footprintAt(timeS)), AmpSF: 1, SIGNAL: 1, TOA1: -1.4e-5, TOA2: 1.4e-5 },
          ...{ SC0: 9.55e9, SCSS: 24_414, FX1: 9.55e9, FX2: 9.55e9 + 24_414 * (SAMPLES - 1) },
        };
      });
      const offsets = Object.fromEntries(
        [...text.matchAll(/<(\w+)>\s*<Offset>(\d+)/g)].map(([, name, at]) => [name, Number(at)]),
      );
      const bytes = joinBlocks(
        text,
        pvpBytes(vectors, { offsets, words: 33 }),
        Buffer.alloc(4 * PULSES * SAMPLES),
      );
      return { history: await openCphdBytes(bytes), frame, footprintAt };
    }

    test('takes its area from the corner points', async () => {
      const { history, frame } = await open();
      expect(history.notices).toContainEqual(expect.stringMatching(/ImageArea disagrees/));
      const [[north, west], , [south, east]] = gridCorners(
        (await layOut(history, { spacing: 5 })).pixels.grid,
      ).map((corner) => placeOf(frame.point(corner)));
      // A north-up rectangle departs from the parallels and meridians by some metres.
      [37.88288, -122.523, 37.69761, -122.42773].forEach((deg, i) =>
        expect([north, west, south, east][i]).toBeCloseTo(deg, 3),
      );
    });

    test('centres each dwell on the time when the SRP passes', async () => {
      const { history, footprintAt } = await open();
      expect(history.notices).toContainEqual(expect.stringMatching(/dwell polynomials disagree/));
      for (const timeS of [0.6, 2, 3.4]) {
        const point = history.dwell.toAreaM(footprintAt(timeS));
        expect(history.dwell.centreS(...point)).toBeCloseTo(timeS, 3);
        expect(history.dwell.lengthS(...point)).toBeCloseTo(1.83, 2);
      }
    });
  },
);
