import { copyFileSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { testAdapters } from '../support/adapters.ts';
import {
  caseFlags,
  COLLECT_CASES,
  collectFile,
  echoform,
  echoformJson,
  ROOT,
  SPOTLIGHT,
} from '../support/command-line.ts';
import { hasPublicData, publicData } from '../support/requirements.ts';
import { scratchFolder } from '../support/scratch.ts';
import { agreementDb, greyQuantile, readComplexImage, readPicture } from '../support/written-images.ts';

const adapters = await testAdapters();
const spotlight = COLLECT_CASES.find(({ name }) => name === 'spotlight');
const readJson = (path) => JSON.parse(readFileSync(path, 'utf8'));

/** Interpolates between a sidecar's corners, which run clockwise from the top left. */
function placeOfPixel({ width, height, corners }, row, col) {
  const [x, y] = [col / (width - 1), row / (height - 1)];
  const weights = [(1 - x) * (1 - y), x * (1 - y), x * y, (1 - x) * y];
  return ['latDeg', 'lonDeg', 'heightM'].map((key) =>
    corners.reduce((sum, { place }, i) => sum + weights[i] * place[key], 0),
  );
}

test.each(COLLECT_CASES)(
  '$name matches its reference, and its sidecar places its targets on Earth',
  async (each) => {
    const folder = scratchFolder();
    await echoform(folder, ['form', ...caseFlags(each), '-o', 'out.npy']);
    expect(readdirSync(folder).sort()).toEqual(['out.npy', 'out.npy.json']);
    expect(agreementDb(join(folder, 'out.npy'), collectFile(each.reference))).toBeGreaterThan(each.min_db);

    const { grid, provenance } = readJson(join(folder, 'out.npy.json'));
    expect(provenance).toMatchObject({
      channel: each.channel,
      inputs: [{ name: each.inputs[0] }],
      settings: { window: 'none' },
    });
    for (const { row, col, lat_lon_hae: truth } of each.targets) {
      const [latDeg, lonDeg, heightM] = placeOfPixel(grid, row, col);
      // Half a centimetre. Over these 100 m, interpolation itself errs by under a millimetre.
      expect(latDeg).toBeCloseTo(truth[0], 7);
      expect(lonDeg).toBeCloseTo(truth[1], 7);
      expect(heightM).toBeCloseTo(truth[2], 2);
    }
  },
);

test.skipIf(adapters.length === 0)(
  '--backend gpu gives the same image, and none of the warnings of Dawn',
  async () => {
    const folder = scratchFolder();
    const run = await echoform(folder, [
      'form',
      ...caseFlags(spotlight),
      '--backend=gpu',
      '-o',
      'out.npy',
      '--json',
    ]);
    expect(JSON.parse(run.stdout).backend).toBe('gpu');
    expect(run.stderr).toMatch(/^((Forming|Writing) \d+%.*\n)*$/);
    expect(agreementDb(join(folder, 'out.npy'), collectFile('spotlight.npy'))).toBeGreaterThan(50);
  },
);

test('pictures show each target at its pixel, over a dark ground', async () => {
  const folder = scratchFolder();
  await echoform(folder, ['form', ...caseFlags(spotlight), '-o', 'a.png', '-o', 'a.jpg']);
  for (const [name, format] of [
    ['a.png', 'png'],
    ['a.jpg', 'jpeg'],
  ]) {
    const picture = await readPicture(join(folder, name));
    expect(picture).toMatchObject({ format, width: 144, height: 112, channels: 1 });
    for (const { row, col } of spotlight.targets) expect(picture.at(row, col)).toBeGreaterThan(230);
    expect(greyQuantile(picture, 0.5)).toBeLessThan(64);
  }
  const png = await readPicture(join(folder, 'a.png'));
  const byAmplitude = spotlight.targets.toSorted((a, b) => a.amplitude - b.amplitude);
  const greys = byAmplitude.map(({ row, col }) => png.at(row, col));
  expect(greys).toEqual([...new Set(greys)].sort((a, b) => a - b));
});

test('flags and names are taken as people type them', async () => {
  const folder = scratchFolder();
  copyFileSync(SPOTLIGHT, join(folder, '-снимок 1'));
  const [{ enu, amplitude }] = spotlight.targets;
  const flags = [
    '--center',
    `${enu[0]}, ${enu[1]}`,
    '--sgn',
    '-1',
    '--size',
    '5X3',
    '--window',
    'Hann',
    '--channel',
    'hh',
  ];
  await echoform(folder, ['form', ...flags, '-o', '-é 図.NPY', '--output=b.JPEG', '--', '-снимок 1']);
  const { width, height, parts } = readComplexImage(join(folder, '-é 図.NPY'));
  expect([width, height]).toEqual([5, 3]);
  // Clutter adds a few hundredths.
  expect(Math.hypot(parts[14], parts[15])).toBeCloseTo(amplitude, 1);
  expect((await readPicture(join(folder, 'b.JPEG'))).format).toBe('jpeg');
});

test('--at centres the image on a place, south of the equator too', async () => {
  const folder = scratchFolder();
  const [{ lat_lon_hae: place, amplitude }] = COLLECT_CASES.find(({ name }) => name === 'scaled').targets;
  await echoform(folder, [
    'form',
    collectFile('scaled.cphd'),
    '--at',
    place.join(),
    '--size',
    '1x1',
    '-o',
    'a.npy',
  ]);
  expect(Math.hypot(...readComplexImage(join(folder, 'a.npy')).parts)).toBeCloseTo(amplitude, 1);
});

test('a notice goes to standard error, into the JSON result and into the sidecar', async () => {
  const folder = scratchFolder();
  const { stdout, stderr } = await echoform(folder, [
    'form',
    collectFile('misdeclared.cphd'),
    '-o',
    'a.npy',
    '--json',
  ]);
  const notice = expect.stringMatching(/^Using SGN -1/);
  expect(stderr).toMatch(/^Notice: Using SGN -1/m);
  expect(JSON.parse(stdout).notices).toContainEqual(notice);
  const { geometry, provenance } = readJson(join(folder, 'a.npy.json'));
  expect(provenance.notices).toContainEqual(notice);
  expect(geometry).toMatchObject({ sgn: -1, declaredSgn: 1 });
});

test('the built command reads MAT 7.3 as it reads MAT 5', async () => {
  const folder = scratchFolder();
  for (const name of ['v73-double', 'v5-double-columns'])
    await echoform(folder, ['form', join(ROOT, `test/fixtures/mat/${name}.mat`), '-o', `${name}.npy`]);
  expect(agreementDb(join(folder, 'v73-double.npy'), join(folder, 'v5-double-columns.npy'))).toBe(Infinity);
});

test("the built command reads NumPy's archives, however they are stored", async () => {
  const folder = scratchFolder();
  for (const name of ['plain', 'fortran-big-endian']) {
    const { collects } = await echoformJson(folder, ['info', join(ROOT, `test/fixtures/npz/${name}.npz`)]);
    expect(collects[0].channels).toMatchObject([
      { vectors: 4, samples: 7, defaultImage: { width: 5, height: 3 } },
    ]);
  }
});

describe.skipIf(!hasPublicData())('GOTCHA', () => {
  const gotcha = publicData('gotcha');

  test('makes a well exposed picture with no flags', async () => {
    const folder = scratchFolder();
    const { stderr } = await echoform(folder, ['form', gotcha, '-o', 'gotcha.png']);
    expect(stderr).not.toContain('Notice');
    const picture = await readPicture(join(folder, 'gotcha.png'));
    // The car park is about 140 m across, resolved to 0.3 m.
    expect(Math.min(picture.width, picture.height)).toBeGreaterThan(450);
    expect(greyQuantile(picture, 0.5)).toBeGreaterThan(40);
    expect(greyQuantile(picture, 0.5)).toBeLessThan(110);
    expect(greyQuantile(picture, 0.999)).toBeGreaterThan(200);
    expect(greyQuantile(picture, 0.999)).toBeLessThan(255);
  });

  test('matches its reference from nameless files in any order, with another kind among them', async () => {
    const folder = scratchFolder();
    const names = ['c', 'a', 'd', 'b', 'reference'];
    readdirSync(gotcha)
      .sort()
      .forEach((name, i) => copyFileSync(join(gotcha, name), join(folder, names[i])));
    const grid = ['--size', '256x256', '--spacing', '0.25', '--center=0,0', '--window', 'none'];
    const { stderr } = await echoform(folder, ['form', ...names.toSorted(), ...grid, '-o', 'out.npy']);
    expect(stderr).toContain('Notice: Ignored reference');
    expect(agreementDb(join(folder, 'out.npy'), join(folder, 'reference'))).toBeGreaterThan(50);
  });
});
