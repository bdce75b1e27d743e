import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, onTestFinished, test } from 'vitest';
import { openAfrl } from '../../src/main/formats/afrl/open.ts';
import { afrlFields, expectedSamples, steps, writeAfrl } from '../support/afrl-files.ts';
import { matBytes } from '../support/mat-writer.ts';
import { mutationsOf, openDescriptors, readSignal, refusal, survives } from '../support/reading.ts';
import { hasPublicData, publicData } from '../support/requirements.ts';
import { scratchFolder } from '../support/scratch.ts';

const FIXTURES = ['v5-double-columns', 'v5-single-compressed', 'v73-double', 'v73-single-chunked'];
const fixture = (name) => join(import.meta.dirname, `../fixtures/mat/${name}.mat`);

async function open(...paths) {
  const collect = await openAfrl(paths, 'input');
  onTestFinished(() => collect.close());
  return { collect, ...(await collect.openChannel(collect.referenceChannel)) };
}

const oneFile = (fields, options) => writeAfrl(scratchFolder(), 'in.mat', fields, options);

/** Writes a file for each `[name, degree, settings]`, with four pulses whose ids count quarter degrees. */
function degreeFiles(...files) {
  const folder = scratchFolder();
  return files.map(([name, degree, settings]) =>
    writeAfrl(
      folder,
      `${name}.mat`,
      afrlFields({ azimuthsDeg: steps(4, degree, 0.25), firstId: 4 * degree, ...settings }),
      { compressed: degree % 2 === 1 },
    ),
  );
}

/** The ids of the usable pulses, in order, having checked that each has its own position. */
async function quarterDegrees({ signal, vectors, collect }) {
  const samples = await readSignal(signal, [0, collect.channels[0].vectors], [0, 1]);
  return Array.from(vectors.row, (row, i) => {
    const id = samples[2 * row] / 100;
    // Float32 positions are good to half a millimetre.
    expect(vectors.txM[3 * i + 1]).toBeCloseTo(7000 * Math.sin((id * Math.PI) / 720), 2);
    return id;
  });
}

describe.each(FIXTURES)('%s.mat', (name) => {
  test('gives its geometry and samples', async () => {
    const { collect, domain, sgn, vectors, signal, notices } = await open(fixture(name));
    expect(collect.format).toBe(name.startsWith('v5') ? 'AFRL MAT 5' : 'AFRL MAT 7.3');
    expect(collect.channels).toEqual([{ id: '1', vectors: 5, samples: 6 }]);
    expect([domain, sgn, notices]).toEqual(['fx', -1, []]);
    expect([...vectors.txM.subarray(0, 3)]).toEqual(
      [6893.654, 1215.537, 7200].map((m) => expect.closeTo(m, 2)),
    );
    expect(vectors.rcvM).toEqual(vectors.txM);
    const expected = {
      sc0: 9.6e9,
      scss: 2 ** 21,
      fx1Hz: 9.6e9,
      fx2Hz: 9.6e9 + 5 * 2 ** 21,
      toa1S: -(2 ** -22),
      toa2S: 2 ** -22,
      ampSF: 1,
    };
    for (const [key, value] of Object.entries(expected))
      expect([...vectors[key]]).toEqual(steps(5, value, 0));
    expect(signal.encoding.type).toBe(name.includes('single') ? 'float32' : 'float64');
    expect(await readSignal(signal, [1, 3], [2, 3])).toEqual(expectedSamples([1, 2, 3], [2, 3, 4]));
    expect(await readSignal(signal, [0, 5])).toEqual(expectedSamples(steps(5), steps(6)));
  });

  test('spoiled, gives a result or a FileError', async () => {
    const folder = scratchFolder();
    let count = 0;
    const readEverything = async (path) => {
      const collect = await openAfrl([path], path);
      const { signal, vectors } = await collect.openChannel('1');
      await readSignal(signal, [0, vectors.count]).finally(() => collect.close());
      expect(
        [vectors.txM, vectors.referencePathM, vectors.toa2S].every((values) => values.every(Number.isFinite)),
      ).toBe(true);
    };
    await fc.assert(
      fc.asyncProperty(mutationsOf(readFileSync(fixture(name))), async (bytes) => {
        const path = join(folder, `${count++}.mat`);
        writeFileSync(path, bytes);
        await survives(readEverything(path));
      }),
      { numRuns: 200 },
    );
    await readEverything(fixture(name));
  });
});

test.runIf(hasPublicData())('reads GOTCHA as SciPy does', async () => {
  const names = readdirSync(publicData('gotcha')).filter((name) => name.endsWith('.mat'));
  const { collect, vectors, signal } = await open(
    ...names.reverse().map((name) => publicData('gotcha', name)),
  );
  expect(collect.channels).toEqual([{ id: 'HH', polarization: 'HH', vectors: 469, samples: 424 }]);
  // From numpy.polyfit, whose own rounding is some microhertz.
  expect(vectors.sc0[0]).toBeCloseTo(9288080720.362972, 3);
  expect(vectors.scss[0]).toBeCloseTo(1471301.0582775697, 5);
  expect(vectors.referencePathM[0] / 2).toBeCloseTo(10158.39922271, 7);
  expect(vectors.referencePathM[468] / 2).toBeCloseTo(10157.85561181, 7);
  expect(await readSignal(signal, [7, 1], [5, 1])).toEqual([0.0031334555, 0.00033602337].map(Math.fround));
  expect(await readSignal(signal, [116, 1], [423, 1])).toEqual(
    [0.00015477624, -0.00089281244].map(Math.fround),
  );
});

describe('one file', () => {
  test('uses the norm for r0 only if every r0 is that norm, rounded', async () => {
    const fields = afrlFields();
    const { vectors } = await open(oneFile(fields));
    expect(vectors.referencePathM[0]).toBeCloseTo(2 * Math.hypot(...vectors.txM.subarray(0, 3)), 9);
    fields.r0.real[4] += 0.005;
    const stored = await open(oneFile(fields));
    expect([...stored.vectors.referencePathM]).toEqual(fields.r0.real.map((r0M) => 2 * Math.fround(r0M)));
  });

  test('leaves out pulses without geometry, and says so', async () => {
    const fields = afrlFields();
    fields.y.real[1] = NaN;
    fields.r0.real[3] = Infinity;
    const { collect, vectors, notices } = await open(oneFile(fields));
    expect([collect.channels[0].vectors, ...vectors.row]).toEqual([5, 0, 2, 4]);
    expect(notices).toEqual([expect.stringMatching(/2 of 5 pulses/)]);
  });

  test('takes a real fp, which is how MATLAB saves one with no imaginary part', async () => {
    const fields = afrlFields();
    const { signal } = await open(
      oneFile({ ...fields, fp: { ...fields.fp, imag: undefined, storedAs: 'int16' } }),
    );
    expect(await readSignal(signal, [3, 2], [1, 2])).toEqual([301, 0, 302, 0, 401, 0, 402, 0]);
  });

  test('does not enter fields that it has no use for', async () => {
    const nest = steps(500).reduce((inner) => ({ fields: { inner } }), { real: [1], dims: [2e9, 2e9] });
    expect((await open(oneFile({ nest, ...afrlFields() }))).vectors.count).toBe(5);
  });

  test('is refused if it changes after opening', async () => {
    const folder = scratchFolder();
    const { signal } = await open(writeAfrl(folder, 'in.mat', afrlFields()));
    writeAfrl(folder, 'in.mat', afrlFields({ samples: 3 }));
    expect(await refusal(readSignal(signal, [0, 1]))).toMatch(/changed/);
  });

  test.each([
    [/data.x has 4 values, but data.fp is 6 x 5/, { x: { real: steps(4) } }],
    [/data.freq has 6 values, but data.fp is 5 x 6/, { fp: { real: steps(30), dims: [5, 6] } }],
    [/data.fp is 6 x 5 x 2/, { fp: { real: steps(60), dims: [6, 5, 2] } }],
    [/data.fp is not a numeric array/, { fp: { opaque: true } }],
    [/data.freq is 2 x 3/, { freq: { real: steps(6), dims: [2, 3] } }],
    [/data.z is complex/, { z: { real: steps(5), imag: steps(5) } }],
    [/data.z is empty/, { z: { real: [] } }],
    [/data.freq is not uniform/, { freq: { real: [0, 1, 2, 3.1, 4, 5].map((i) => 9e9 + 1e6 * i) } }],
    [/data.freq does not increase/, { freq: { real: steps(6, 9e9, -1e6) } }],
    [/not positive and finite/, { freq: { real: steps(6, NaN) } }],
    [/no pulse with a finite/, { x: { real: steps(5, NaN) } }],
    [/2000001 values; the limit is 2000000/, { x: { real: new Uint8Array(2_000_001), storedAs: 'uint8' } }],
  ])('is refused with %s', async (message, changes) => {
    expect(await refusal(open(oneFile({ ...afrlFields(), ...changes })))).toMatch(message);
  });

  test('is refused without a field', async () => {
    const fields = afrlFields();
    delete fields.fp;
    delete fields.r0;
    expect(await refusal(open(oneFile(fields)))).toMatch(/in.mat: its struct data has no fp or r0/);
  });
});

describe('several files', () => {
  test('start after the largest gap, wherever it is and however they are listed', async () => {
    const listings = fc.shuffledSubarray([0, 1, 2, 7], { minLength: 4 });
    await fc.assert(
      fc.asyncProperty(fc.noBias(fc.nat(359)), listings, async (first, offsets) => {
        const paths = degreeFiles(...offsets.map((offset) => [`f${offset}`, (first + offset) % 360]));
        const expected = [...steps(12), ...steps(4, 28)].map((id) => (4 * first + id) % 1440);
        expect(await quarterDegrees(await open(...paths))).toEqual(expected);
      }),
      { examples: [357, 358, 359, 179].map((first) => [first, [7, 2, 0, 1]]), numRuns: 20 },
    );
  });

  test('of a full circle start at azimuth 0 and hold one descriptor, though the ends do not meet', async () => {
    const heightM = (degrees) => 7200 + 0.3 * ((degrees + 200) % 360);
    const paths = degreeFiles(...steps(360, 359, -1).map((degree) => [`az${degree}`, degree, { heightM }]));
    const before = openDescriptors();
    const history = await open(...paths);
    expect(await quarterDegrees(history)).toEqual(steps(1440));
    expect(openDescriptors()).toBeLessThanOrEqual(before + 1);
    await history.collect.close();
    expect(openDescriptors()).toBe(before);
  });

  test('of a clockwise pass are reversed, samples and all', async () => {
    const folder = scratchFolder();
    const clockwise = (firstId) => afrlFields({ firstId, azimuthsDeg: steps(4, 0.6 - firstId / 4, -0.25) });
    const paths = [0, 4].map((id) => writeAfrl(folder, `${id}.mat`, clockwise(id), { compressed: true }));
    const { signal } = await open(...paths);
    expect(await readSignal(signal, [1, 6], [2, 3])).toEqual(expectedSamples(steps(6, 6, -1), [2, 3, 4]));
  });

  test('may differ in precision, share a boundary pulse and have pulses without geometry', async () => {
    const heightM = (degrees) => (degrees === 0.5 ? NaN : 7200);
    const history = await open(...degreeFiles(['a', 0, { heightM }], ['b', 0.75, { type: 'float64' }]));
    expect(history.signal.encoding.type).toBe('float64');
    expect(await quarterDegrees(history)).toEqual([0, 1, 3, 3, 4, 5, 6]);
    expect(history.notices).toEqual([expect.stringMatching(/1 of 8 pulses/)]);
  });

  test('may include other MAT files, but not damaged ones', async () => {
    const other = join(scratchFolder(), 'notes.mat');
    const bytes = matBytes({ data: { real: [1] }, notes: { real: steps(9) } });
    writeFileSync(other, bytes);
    const [path] = degreeFiles(['x_vv', 0]);
    const { notices, collect } = await open(other, path);
    expect(notices).toEqual(['Ignored notes.mat: no struct named data.']);
    expect(collect.referenceChannel).toBe('VV');
    expect(await refusal(open(other))).toMatch(/notes.mat: has no struct named data/);
    writeFileSync(other, bytes.subarray(0, -8));
    expect(await refusal(open(other, path))).toMatch(/notes.mat: is truncated/);
  });

  test.each([
    ['climbs', [0, 1, 5, 40], (degrees) => 7200 + 20 * degrees],
    ['wanders', [0, 1, 2, 4], (degrees) => 7200 + 8 * Math.sin(9 * degrees)],
    ['undulates', [89, 90, 130, 250], (degrees) => 7200 + 150 * Math.sin((degrees * Math.PI) / 180)],
    ['ends higher than it began', [358, 359, 0, 1], (degrees) => 7200 + 0.1 * degrees],
  ])('of one pass that %s are accepted', async (_, degrees, heightM) => {
    const { vectors } = await open(
      ...degreeFiles(...degrees.map((degree) => [`f${degree}`, degree, { heightM }])),
    );
    expect(vectors.count).toBe(16);
  });

  const lower = { heightM: () => 7180 };
  test.each([
    [
      /passes: pass 1 \(d_pass1_az1.mat\); pass 2 \(D_PASS2_AZ2.mat\)/,
      ['d_pass1_az1', 0],
      ['D_PASS2_AZ2', 1],
    ],
    [/polarisations: HH \(a_HH.mat and c_hh.mat\); VV \(b_vv.mat\)/, ['a_HH', 0], ['b_vv', 1], ['c_hh', 2]],
    [
      /bands: 9600.000 to .* \(a.mat\); 9601.000 to .* \(b.mat\)/,
      ['a', 0],
      ['b', 1, { firstHz: 9.601e9, type: 'float64' }],
    ],
    [/bands: .* 6 samples .* 7 samples/, ['a', 0], ['b', 1, { samples: 7 }]],
    [/overlapping azimuths: .*a.mat \(3.00 to 3.75 degrees\) and .*b.mat \(3.00/, ['a', 3], ['b', 3]],
    [/overlapping azimuths: .*359.60 to 0.35/, ['a', 359.6], ['b', 0.1], ['c', 9]],
    [
      /passes.*45.81 degrees .*\(a.mat and b.mat\); elevation 45.73 .*\(c.mat\)/,
      ['a', 1],
      ['b', 2],
      ['c', 3, lower],
    ],
    [/passes.*a.mat.*b.mat/, ['a', 1], ['b', 9, { heightM: () => 6800 }]],
    [/passes.*b.mat.*a.mat/, ['a', 359], ['b', 0, { heightM: () => 6800 }]],
  ])('are refused with %s', async (message, ...files) => {
    expect(await refusal(open(...degreeFiles(...files)))).toMatch(message);
  });
});
