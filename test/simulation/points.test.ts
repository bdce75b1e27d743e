import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { MODES, PLATFORM_NAMES } from '../../src/shared/jobs/simulate.ts';
import { readWholeCphd, simulate } from '../support/simulated.ts';
import {
  apart,
  apertureOf,
  delayS,
  dwellS,
  enuToEcef,
  focus,
  inImageArea,
  referenceTimeS,
  signalToErrorDb,
} from './signal-model.ts';

const PASSES = PLATFORM_NAMES.flatMap((platform) => MODES.map((mode) => ({ platform, mode })));

async function made(settings) {
  const result = await simulate(settings);
  return { result, file: readWholeCphd(result.output) };
}

describe.each(PASSES)('$platform $mode', (pass) => {
  test('the samples are the echoes of the targets reported', async () => {
    const { result, file } = await made({ ...pass, pulses: 97, samples: 75 });
    expect(signalToErrorDb(file, result.targets)).toBeGreaterThan(120);
    expect(result).toMatchObject({ bytes: file.fileBytes, notices: [] });
  });

  test('a target focuses to its amplitude, with its first null one resolution away', async () => {
    const { result, file } = await made({ ...pass, pulses: 256, samples: 64, target: [[0, 0, 0, 3]] });
    const [halfAlongM, halfAcrossM] = result.imageAreaM.map((sideM) => sideM / 2);
    const aperture = apertureOf(file, inImageArea(file.xml, 0, 0));
    const amplitudeAt = (x, y) => focus(aperture, inImageArea(file.xml, x, y)).amplitude;
    expect(amplitudeAt(0, 0)).toBeCloseTo(3, 5);
    // A null is exact only for a rectangular spectrum, and the drone's is 13% wider at one end.
    expect(amplitudeAt(result.resolutionM / halfAlongM, 0)).toBeLessThan(0.15);
    expect(amplitudeAt(0, result.resolutionM / halfAcrossM)).toBeLessThan(0.15);
  });
});

test('any collect holds its image area without aliasing', async () => {
  const settings = fc.record({
    platform: fc.constantFrom(...PLATFORM_NAMES),
    mode: fc.constantFrom(...MODES),
    pulses: fc.integer({ min: 32, max: 300 }),
    samples: fc.integer({ min: 2, max: 300 }),
    at: fc.tuple(fc.integer({ min: -90, max: 90 }), fc.integer({ min: -180, max: 180 })),
    seed: fc.nat(),
  });
  const share = fc.oneof(fc.constantFrom(-1, 1), fc.double({ min: -1, max: 1, noNaN: true }));
  await fc.assert(
    fc.asyncProperty(settings, share, share, async (job, x, y) => {
      const { file } = await made(job);
      const { SCSS, TOA1, TOA2, FX2 } = file.vectors[0];
      expect(1 / (SCSS * (TOA2 - TOA1))).toBeGreaterThanOrEqual(1.2);

      const point = inImageArea(file.xml, x, y);
      const [fromS, toS] = dwellS(file.xml, point);
      // The allowance is that of sarkit's checker.
      expect(fromS).toBeGreaterThan(referenceTimeS(file.vectors[0]) - 1e-4);
      expect(toS).toBeLessThan(referenceTimeS(file.vectors.at(-1)) + 1e-4);

      const aperture = apertureOf(file, point);
      const delays = aperture.map((vector) => delayS(vector, point));
      expect(aperture.length).toBeGreaterThanOrEqual(7);
      expect(Math.min(...delays)).toBeGreaterThanOrEqual(TOA1);
      expect(Math.max(...delays)).toBeLessThanOrEqual(TOA2);
      const cyclesPerPulse = aperture
        .slice(1)
        .map((next, v) => FX2 * Math.abs(delayS({ ...next, SRPPos: aperture[v].SRPPos }, point) - delays[v]));
      expect(Math.max(...cyclesPerPulse)).toBeLessThan(0.5);
    }),
  );
});

// The SRP's own tone is the recurrence's worst case. Integers lose 6 dB a bit, and 8 dB or so to the peak of the sum.
test.each([
  ['cf8', 120],
  ['ci4', 85],
  ['ci2', 38],
])('long %s vectors, in several batches, keep %i dB', async (format, leastDb) => {
  const target = [
    [0.001, 0],
    [3, 1, 2, 0.5],
    [40, 7, 0, 0.2],
  ];
  const { result, file } = await made({ format, pulses: 120, samples: 20_001, target });
  expect(signalToErrorDb(file, result.targets)).toBeGreaterThan(leastDb);
});

test('the radar moves between sending and receiving, at the velocity that the file gives', async () => {
  for (const platform of PLATFORM_NAMES) {
    const { file } = await made({ platform, pulses: 2000, samples: 2 });
    const [before, { TxTime, TxPos, TxVel, RcvTime, RcvPos, SRPPos }, after] = file.vectors.slice(300);
    const slope = TxPos.map((_, i) => (after.TxPos[i] - before.TxPos[i]) / (after.TxTime - before.TxTime));
    expect(apart(slope, TxVel)).toBeLessThan(1e-4);
    expect((RcvTime - TxTime) * 299_792_458).toBeCloseTo(apart(TxPos, SRPPos) + apart(RcvPos, SRPPos), 3);
    expect(apart(TxPos, RcvPos) / (RcvTime - TxTime) / Math.hypot(...TxVel)).toBeCloseTo(1, 3);
  }
});

test("the drone's track strays from a line by several wavelengths", async () => {
  const { file } = await made({ platform: 'drone', pulses: 101, samples: 8 });
  const [first, last] = [file.vectors[0].TxPos, file.vectors[100].TxPos];
  const straysM = file.vectors.map(({ TxPos }, v) =>
    apart(
      TxPos,
      first.map((part, i) => part + ((last[i] - part) * v) / 100),
    ),
  );
  expect(Math.max(...straysM) / (299_792_458 / file.xml.Channel.Parameters.FxC)).toBeGreaterThan(2);
});

test('a target outside the swath adds nothing, and earns a notice', async () => {
  const { result, file } = await made({ pulses: 16, samples: 16, format: 'ci4', target: [[500, 0]] });
  expect(file.vectors.every(({ AmpSF, parts }) => AmpSF > 0 && parts.every((part) => part === 0))).toBe(true);
  expect(result.notices).toEqual([expect.stringContaining('500,0,0 is outside the swath')]);
});

test('the usual targets differ, and lie both near the centre and far out', async () => {
  const { result, file } = await made({});
  const pixelsOut = result.targets.map(({ enuM }) => Math.max(...enuM.map(Math.abs)) / result.spacingM);
  expect(pixelsOut.filter((pixels) => pixels < 32)).toHaveLength(4);
  expect(Math.max(...pixelsOut)).toBeGreaterThan(200);
  const [brightest] = result.targets;
  const peak = focus(file.vectors, enuToEcef(file.xml, brightest.enuM));
  // The other targets' sidelobes reach it at about -55 dB.
  expect(peak.amplitude).toBeCloseTo(brightest.amplitude, 2);
  expect(peak.phaseRad).toBeCloseTo(brightest.phaseRad, 2);
  expect(
    focus(
      file.vectors,
      enuToEcef(
        file.xml,
        brightest.enuM.map((part) => -part),
      ),
    ).amplitude,
  ).toBeLessThan(0.05);
});
