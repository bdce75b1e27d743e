import { describe, expect, test } from 'vitest';
import { formImage } from '../../src/main/formation/form-image.ts';
import { planImage } from '../../src/main/formation/plan.ts';
import { cramped, everyBackend } from '../support/backends.ts';
import { modelCollect, PLATFORMS } from '../support/collect-model.ts';
import { cphdBytes } from '../support/cphd-writer.ts';
import { seeded } from '../support/earth.ts';
import {
  accuracyOf,
  definedImage,
  form,
  layOut,
  openCphdBytes,
  openModel,
  PROMISES_DB,
  samplePixels,
  valuesAt,
} from '../support/forming.ts';
import { ratioDb } from '../support/oracle.ts';

const backends = await everyBackend();
const [cpu] = backends;
/** Adapters compile a shader for each kind of job, so they take only the first few. */
const MIXTURES = { cpu: 200, gpu: 20 };
/** Of the first 1,200, the one that interpolation suits least. */
const HARDEST_SEED = 1030;
/** Interpolators of a finite TOA vector differ near its ends. The reference case for TOA has the same limit. */
const TOA_LIMIT_DB = 40;

const PLACES = [
  [33.64, -84.43, 290],
  [-16.8, 179.99995, 12],
  [89.8, 40, -30],
  [0, 0, 0],
];

function mixture(seed) {
  const random = seeded(seed);
  const pick = (...choices) => choices[Math.floor(random() * choices.length)];
  const flag = () => random() < 0.5;
  const platform = pick('orbit', 'air', 'drone');
  const { resolutionM } = PLATFORMS[platform];
  const domain = pick('FX', 'FX', 'TOA');
  const sceneM =
    platform === 'drone' ? pick([0, 0], [-30, 12]) : pick([0, 0], [0, 0], [-210, 40], [4100, -2700]);
  const target = () => ({
    enuM: [sceneM[0] + (random() - 0.5) * 8 * resolutionM, sceneM[1] + (random() - 0.5) * 8 * resolutionM, 0],
    amplitude: 0.5 + random(),
    phaseRad: 6 * random(),
  });
  const features = {
    ...{ seed, platform, domain, sceneM },
    ...{ bistatic: flag(), ampSF: flag(), agile: flag(), doppler: flag(), gaps: flag() },
    mode: pick('SPOTLIGHT', 'STRIPMAP', 'DYNAMIC STRIPMAP'),
    format: pick('CI2', 'CI4', 'CF8'),
    sgn: pick(-1, 1),
    version: pick('1.0.1', '1.1.0'),
    place: pick(...PLACES),
    surface: pick('Planar', 'HAE'),
    axesDeg: 360 * random(),
    lookDeg: 360 * random(),
    squintDeg: pick(0, 25, -40),
    pulses: pick(1, 2, 19, 45, 70, 131),
    samples: domain === 'FX' ? pick(21, 64, 97, 150) : pick(97, 128, 150),
    oversampling: pick(1.1, 1.25, 2),
    margins: pick([0, 0], [5, 0], [3, 9]),
    swath: pick(0.8, 0.8, 0.2),
    targets: pick(undefined, undefined, [target(), target()]),
  };
  const settings = {
    size: pick([1, 1], [1, 70], [67, 3], [33, 65], [90, 71]),
    spacing: resolutionM * pick(0.3, 0.7, 1.3),
    ...(sceneM[0] === 0 && flag()
      ? { at: { latDeg: features.place[0], lonDeg: features.place[1], datum: 'ellipsoid' } }
      : { center: [...sceneM, pick(0, 0, 3.5)] }),
    window: domain === 'FX' ? pick('none', 'none', 'hamming') : 'none',
    quality: pick('preview', 'standard', 'exact'),
  };
  const model = modelCollect(features);
  const others = flag()
    ? [modelCollect({ ...features, id: 'HV', seed: seed + 1, pulses: 5, samples: 33 })]
    : [];
  return { model, settings, bytes: cphdBytes([...others, model]), small: flag() };
}

/**
 * An image one pixel wide can fall in a null or miss the targets, while its error follows the scene around it. So it is
 * judged against the power of that scene, where that is more.
 */
function thinAllowanceDb(model, settings, defined) {
  if (Math.min(...settings.size) > 3) return 0;
  const power = (values) => values.reduce((sum, value) => sum + value * value, 0) / values.length;
  const around = definedImage(model, { ...settings, size: [12, 12], spacing: 0.8 * model.resolutionM });
  return Math.max(0, 10 * Math.log10(power(around) / power(defined)));
}

describe.each(backends)('$name', (backend) => {
  test.each([HARDEST_SEED, ...Array.from({ length: MIXTURES[backend.kind] }, (_, i) => i + 1)])(
    'mixture %i of features keeps its promise',
    async (seed) => {
      const { model, settings, bytes, small } = mixture(seed);
      const history = await openCphdBytes(bytes);
      const pixels = samplePixels(settings.size);
      const defined = definedImage(model, settings, pixels);
      const forming = form(history, settings, small ? cramped(backend) : backend);
      if (defined.every((value) => value === 0)) return expect(forming).rejects.toThrow(/outside the swath/);
      const image = valuesAt(await forming, settings.size, pixels);
      const promiseDb = PROMISES_DB[settings.quality];
      const allowanceDb = thinAllowanceDb(model, settings, defined);
      const definedDb = ratioDb(defined, image) + allowanceDb;
      if (model.domain === 'FX') return expect(definedDb).toBeGreaterThan(promiseDb);
      expect(definedDb).toBeGreaterThan(Math.min(promiseDb, TOA_LIMIT_DB));
      const best = await form(history, { ...settings, precision: 'double', quality: 'exact' }, cpu);
      expect(ratioDb(valuesAt(best, settings.size, pixels), image) + allowanceDb).toBeGreaterThan(promiseDb);
    },
  );

  const keepsPromise = async (features, given) => {
    const model = modelCollect(features);
    const settings = { center: [0, 0], window: 'none', quality: 'standard', ...given };
    const image = await form(await openModel(model), settings, backend);
    expect(accuracyOf(image, model, settings)).toBeGreaterThan(PROMISES_DB[settings.quality]);
  };

  test.each(['CI2', 'CF8'])('a narrow band of long %s vectors is read as parts of rows', (format) =>
    keepsPromise(
      { format, samples: 5001, margins: [3001, 1799], agile: true, gaps: true, pulses: 21 },
      { size: [40, 40], spacing: 0.7, quality: 'exact' },
    ),
  );

  test('vectors of 70,001 samples keep 80 dB at the far end of their swath', () =>
    keepsPromise(
      { samples: 70_001, pulses: 3, doppler: true, squintDeg: 20 },
      { size: [12, 12], spacing: 0.7, center: [30_000, 0], quality: 'exact' },
    ));

  test.each([1, 2, 3])('vectors of %i samples', (samples) =>
    keepsPromise({ samples, pulses: 9 }, { size: [12, 12], spacing: 0.1, quality: 'exact' }),
  );

  // Each has over 2^25 pixel-pulse pairs, past which the planner trades phase accuracy for speed.
  describe.each(backend.kind === 'cpu' ? Object.keys(PROMISES_DB) : ['standard'])(
    'a large job at %s quality',
    (quality) => {
      const large = { pulses: 140, samples: 600 };
      const size = [500, 490];
      test('on a rough drone track', () =>
        keepsPromise({ ...large, platform: 'drone', lookDeg: 80 }, { size, spacing: 0.15, quality }));
      test('round a full circle', () =>
        keepsPromise(
          { ...large, platform: 'air', rangeM: 1500, arcDeg: 360 },
          { size, spacing: 0.3, quality },
        ));
      if (backend.kind === 'gpu') return;
      test('under the track itself', () =>
        keepsPromise({ ...large, platform: 'drone', rangeM: 40 }, { size, spacing: 0.15, quality }));
      test('of bistatic stripmap with coarse pixels', () =>
        keepsPromise(
          {
            ...large,
            platform: 'air',
            mode: 'STRIPMAP',
            bistatic: true,
            doppler: true,
            resolutionM: 2,
            areaHalfM: [200, 200],
          },
          { size, spacing: 1.5, quality, center: undefined, window: 'hamming' },
        ));
    },
  );

  test.each([
    { mode: 'SPOTLIGHT', precision: 'mixed' },
    { mode: 'STRIPMAP', precision: 'mixed' },
    { mode: 'STRIPMAP', precision: 'float-float', domain: 'TOA' },
  ])('many panels and blocks give the image that one does: %o', async ({ precision, ...features }) => {
    const history = await openModel(
      modelCollect({ ...features, platform: 'air', gaps: true, samples: 200, areaHalfM: [90, 90] }),
    );
    const settings = { size: [150, 131], spacing: 0.3, window: 'hamming', precision };
    const [whole, pieces] = [
      await form(history, settings, backend),
      await form(history, settings, cramped(backend, 3)),
    ];
    // Only the arithmetic differs, and each is within 100 dB of float64.
    expect(ratioDb(whole, pieces)).toBeGreaterThan(94);
  });

  test('samples that are not finite count as zero, with a notice', async () => {
    const model = modelCollect();
    const spoil = (values) =>
      values.forEach((value, i) => model.vectors[7 * i].samples.set(value, 2 * (i + 9)));
    spoil([
      [NaN, 1],
      [1, Infinity],
      [-Infinity, NaN],
    ]);
    const settings = { size: [20, 20], spacing: 0.7, center: [0, 0], window: 'none', quality: 'exact' };
    const noticesOf = async (each) => {
      const plan = await planImage(await layOut(await openModel(each), settings), backend);
      const hooks = { signal: new AbortController().signal, progress() {}, async write() {} };
      return (await formImage(plan, backend, hooks)).notices;
    };
    expect(await noticesOf(model)).toEqual([expect.stringMatching(/NaN or infinite/)]);
    expect(await noticesOf(modelCollect({ margins: [3, 4], gaps: true }))).toEqual([]);
    const image = await form(await openModel(model), settings, backend);
    spoil([
      [0, 0],
      [0, 0],
      [0, 0],
    ]);
    expect(accuracyOf(image, model, settings)).toBeGreaterThan(80);
  });
});
