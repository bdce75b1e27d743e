import fc from 'fast-check';
import { expect, test } from 'vitest';
import { UserError } from '../../src/shared/errors.ts';
import { cpuBackend } from '../support/backends.ts';
import { modelCollect } from '../support/collect-model.ts';
import { cphdBytes } from '../support/cphd-writer.ts';
import { form, layOut, openCphdBytes, openModel } from '../support/forming.ts';
import { mutationsOf, refusal } from '../support/reading.ts';

const cpu = cpuBackend();
const small = (features) =>
  modelCollect({ pulses: 9, samples: 24, platform: 'air', mode: 'STRIPMAP', areaHalfM: [4, 4], ...features });
const setting = (name, value) => (text) => text.replace(new RegExp(`<${name}>[^<]*`), `<${name}>${value}`);

function withVector(model, change, index = 4) {
  return { ...model, vectors: model.vectors.with(index, { ...model.vectors[index], ...change }) };
}

test.each([
  [
    /compressed signal block \("JPEG2000"\)/,
    (text) => text.replace('<Data>', '$&<SignalCompressionID>JPEG2000</SignalCompressionID>'),
  ],
  [/SignalArrayFormat/, setting('SignalArrayFormat', 'CF16')],
  [/bytes in the SIGNAL block/, setting('SignalArrayFormat', 'CI4')],
  [/bytes in the SIGNAL block/, setting('NumSamples', 23)],
  [/bytes in the SIGNAL block/, setting('NumVectors', 10)],
  [/NumVectors/, setting('NumVectors', 1e12)],
  [/NumSamples/, setting('NumSamples', 0)],
  [/NumCPHDChannels is 2/, setting('NumCPHDChannels', 2)],
  [/PVP block/, setting('NumBytesPVP', 8)],
  [/beyond NumBytesPVP/, setting('Offset', 99)],
  [/overlaps/, setting('Offset', 5)],
  [/SGN/, setting('SGN', 0)],
  [/DomainType/, setting('DomainType', 'TIME')],
  [/channel "VV"/, setting('RefChId', 'VV')],
  [/CODTime "other"/, setting('CODId', 'other')],
  [/different places/, setting('Lat', 34)],
  [/IARP\/ECF\/X/, setting('X', 'NaN')],
  [/no CPHD\/PVP\/SC0/, (text) => text.replace(/<SC0>.*<\/SC0>/, '')],
])('spoilt XML is refused: %s', async (message, edit) => {
  expect(await refusal(openCphdBytes(cphdBytes(small(), edit)))).toMatch(message);
});

test.each([
  [{ SCSS: 0 }, /vector 4, SCSS/],
  [{ FX2: 1 }, /vector 4, FX1..FX2/],
  [{ SC0: 1e9 }, /does not lie within the samples/],
  [{ TOA1: 1 }, /vector 4, TOA1..TOA2/],
  [{ TxPos: [0, 0, 0] }, /vector 4, TxPos/],
  [{ aFDOP: 0.5 }, /vector 4, aFDOP/],
  [{ TxTime: -5 }, /time runs backwards/],
])('a vector with %j is refused', async (change, message) => {
  expect(await refusal(openModel(withVector(small(), change)))).toMatch(message);
});

test('vectors that are left out are counted, and some must remain', async () => {
  const model = withVector(withVector({ ...small(), gaps: true }, { SIGNAL: 0, SCSS: -1 }, 1), {
    RcvPos: [NaN, 0, 0],
  });
  expect((await openModel(model)).notices).toEqual([
    'Left out 1 of 9 vectors whose SIGNAL is not 1.',
    'Left out 1 of 9 vectors whose parameters are not finite.',
  ]);
  const vectors = model.vectors.map((vector) => ({ ...vector, SIGNAL: 0 }));
  expect(await refusal(openModel({ ...model, vectors }))).toMatch(/no usable vector/);
});

test('other versions, and files cut short anywhere, are refused', async () => {
  expect(await refusal(openModel(small({ version: '0.3' })))).toMatch(/is CPHD 0.3/);
  const bytes = cphdBytes(small());
  for (let size = bytes.length - 1; size > 0; size -= 97) {
    expect(await refusal(openCphdBytes(bytes.subarray(0, size)))).toMatch(/truncated/);
  }
});

/** The default grid may be of any size, so it is laid out and a small one is formed. */
async function expectImageOrRefusal(bytes) {
  const refused = (error) => {
    if (!(error instanceof UserError)) throw error;
    expect(error.message).not.toContain('\n');
  };
  const history = await openCphdBytes(bytes).catch(refused);
  if (!history) return;
  const layout = await layOut(history).catch(refused);
  if (layout)
    expect(
      [layout.width, layout.height, layout.pixels.grid.spacingM].every(
        (value) => value > 0 && value < Infinity,
      ),
    ).toBe(true);
  for (const settings of [{ size: [9, 9] }, { size: [9, 9], spacing: 0.5, center: [0, 0], resolution: 2 }]) {
    const image = await form(history, settings, cpu).catch(refused);
    if (image) expect(image.every(Number.isFinite)).toBe(true);
  }
}

const KINDS = [
  { doppler: true, ampSF: true },
  { domain: 'TOA', format: 'CI2', surface: 'HAE', mode: 'SPOTLIGHT', ampSF: true },
];
const EXTREMES = [0, -1, 1e-300, 1e-30, 1e-12, 1e-4, 7e6, 1e14, 1e40, -1e300, 1e300];

test.each(KINDS)('changed bytes give a finite image or a refusal: %j', (features) =>
  fc.assert(fc.asyncProperty(mutationsOf(cphdBytes(small(features))), expectImageOrRefusal), {
    numRuns: 150,
  }),
);

test.each(KINDS)('so does an extreme value of any parameter: %j', async (features) => {
  const model = small(features);
  for (const name of 'TxTime RcvTime aFDOP aFRR1 FX1 FX2 TOA1 TOA2 SC0 SCSS AmpSF'.split(' ')) {
    for (const value of EXTREMES) {
      await expectImageOrRefusal(cphdBytes(withVector(model, { [name]: value })));
      await expectImageOrRefusal(
        cphdBytes({ ...model, vectors: model.vectors.map((each) => ({ ...each, [name]: value })) }),
      );
    }
  }
});

test.each(KINDS)('so does an extreme value of any number in the scene or the dwell: %j', async (features) => {
  const model = small(features);
  const numbers = /(?<=<(X|Y|Z|Lat|Lon|HAE|Coef[^>]*)>)[^<]+/g;
  for (const { index, 0: found } of cphdBytes(model)
    .toString('latin1', 512)
    .split('</CPHD>')[0]
    .matchAll(numbers)) {
    for (const value of [0, 1e-300, 7e6, -1e300]) {
      await expectImageOrRefusal(
        cphdBytes(model, (text) => text.slice(0, index) + value + text.slice(index + found.length)),
      );
    }
  }
});
