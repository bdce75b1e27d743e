import { describe, expect, test } from 'vitest';
import { windowTerms, windowTotals, windowWeight } from '../../src/main/formation/windows.ts';
import { cpuBackend } from '../support/backends.ts';
import { modelCollect } from '../support/collect-model.ts';
import { form, openModel } from '../support/forming.ts';

const cpu = cpuBackend();

// The first five of nine weights: SciPy's taylor(9, 4, 35, norm=False), and the odd items of its other windows of 19.
const SCIPY = {
  taylor: [0.3307383446, 0.6805573415, 1.1431947697, 1.514879705, 1.6612596787],
  hamming: [0.1077413944, 0.31, 0.6198781617, 0.8923804438, 1],
  hann: [0.0301536896, 0.25, 0.5868240888, 0.8830222216, 1],
  kaiser: [0.1031576211, 0.3282019574, 0.6300162923, 0.8944861149, 1],
  none: [1, 1, 1, 1, 1],
};

describe.each(Object.keys(SCIPY))('window %s', (window) => {
  const terms = windowTerms(window);

  test('agrees with SciPy, to the 1e-5 of its peak that its polynomial promises', () => {
    [...SCIPY[window], ...SCIPY[window].slice(0, 4).reverse()].forEach((weight, index) =>
      expect(Math.abs(windowWeight(terms, index, 9) - weight)).toBeLessThan(1e-5 * SCIPY[window][4]),
    );
  });

  test.each([1, 2, 255, 256, 10_001])('has the total of its %i weights', (count) => {
    const sum = Array.from({ length: count }, (_, i) => windowWeight(terms, i, count)).reduce(
      (a, b) => a + b,
    );
    expect(windowTotals(terms)(count) / sum).toBeCloseTo(1, 7);
  });

  test.each([
    [{ agile: true, gaps: true, margins: [4, 9], ampSF: true, format: 'CI4' }],
    [{ domain: 'TOA', sgn: 1, agile: true }],
    [{ mode: 'STRIPMAP', platform: 'air' }],
  ])("leaves a target's peak at its complex amplitude: %j", async (features) => {
    const target = { enuM: [4.3, -2.9, 0], amplitude: 0.7, phaseRad: 2.1 };
    const history = await openModel(
      modelCollect({ ...features, samples: 256, pulses: 90, targets: [target] }),
    );
    // The promise of exact quality, but for TOA, whose echo is cut off where it has fallen to 1 / (100 pi).
    const tolerance = features.domain === 'TOA' ? 3e-3 : 1e-4;
    for (const settings of [
      {},
      { resolution: 4 },
      { pulses: { from: 20, to: 50 } },
      { orient: 'radar', resolution: 2 },
    ]) {
      const grid = { size: [3, 3], spacing: 0.4, center: target.enuM, quality: 'exact' };
      const [re, im] = (await form(history, { ...grid, window, ...settings }, cpu)).subarray(8);
      const error = Math.hypot(re / 0.7 - Math.cos(2.1), im / 0.7 - Math.sin(2.1));
      expect(error, JSON.stringify(settings)).toBeLessThan(tolerance);
    }
  });
});

describe.each([{}, { domain: 'TOA' }, { mode: 'STRIPMAP' }])('the response of %j', (features) => {
  const SIDE = 601;
  /** Amplitudes from the peak outwards, along range and along azimuth. */
  async function cuts(settings, spacing) {
    const targets = [{ enuM: [0, 0, 0], amplitude: 1, phaseRad: 0 }];
    const history = await openModel(modelCollect({ ...features, samples: 400, pulses: 400, targets }));
    const cut = async (size) => {
      const image = await form(history, { size, spacing, center: [0, 0], orient: 'radar', ...settings }, cpu);
      return Array.from({ length: SIDE >> 1 }, (_, i) =>
        Math.hypot(image[SIDE - 1 + 2 * i], image[SIDE + 2 * i]),
      );
    };
    return [await cut([1, SIDE]), await cut([SIDE, 1])];
  }
  const firstNull = (cut) => cut.findIndex((value, i) => cut[i + 1] > value);

  test('has sidelobes of -35 dB by default', async () => {
    for (const cut of await cuts({}, 0.03)) {
      // Taylor's design with nbar 4 gives -35.2 dB, and a finite aperture moves that by tenths.
      expect(Math.abs(20 * Math.log10(Math.max(...cut.slice(firstNull(cut)))) + 35.2)).toBeLessThan(0.7);
    }
  });

  test('has its first nulls at the --resolution asked for', async () => {
    for (const cut of await cuts({ window: 'none', resolution: 4 }, 0.03)) {
      // About 70 pulses are kept, and either end rounds by up to one.
      expect(Math.abs((firstNull(cut) * 0.03) / 4 - 1)).toBeLessThan(0.03);
    }
  });
});
