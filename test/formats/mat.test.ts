import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { isMat } from '../../src/main/formats/mat/detect.ts';
import { openMat } from '../../src/main/formats/mat/open.ts';
import { readAll } from '../../src/main/formats/mat/values.ts';
import { steps } from '../support/afrl-files.ts';
import { MAT_TYPES, matBytes } from '../support/mat-writer.ts';
import { refusal } from '../support/reading.ts';
import { hasPublicData, publicData } from '../support/requirements.ts';
import { scratchFolder } from '../support/scratch.ts';

const fixture = (name) => join(import.meta.dirname, `../fixtures/mat/${name}.mat`);

async function plain(entries) {
  const result = {};
  for await (const { name, load } of entries) {
    const value = await load();
    const { kind, dims, type } = value;
    if (kind === 'numeric') result[name] = { dims, type, values: [...(await readAll(value))] };
    else result[name] = kind === 'struct' ? await plain(value.fields()) : kind;
  }
  return result;
}

async function contentsOf(path, access) {
  const file = await openMat(path, access);
  try {
    const contents = await plain(file.variables());
    await file.verify();
    return contents;
  } finally {
    await file.close();
  }
}

function saved(bytes, folder = scratchFolder()) {
  const path = join(folder, 'in.mat');
  writeFileSync(path, bytes);
  return path;
}

test.each(['v5-double-columns', 'v5-single-compressed', 'v73-double', 'v73-single-chunked'])(
  'reads the numbers of %s.mat and steps over the rest',
  async (name) => {
    expect(isMat(readFileSync(fixture(name)).subarray(0, 1024))).toBe(true);
    const { cube, data, sparse, ...rest } = await contentsOf(fixture(name));
    expect(cube).toEqual({ dims: [2, 3, 4], type: 'int16', values: steps(24, -5) });
    expect([sparse, data.note, data.cells, rest]).toEqual(['other', 'other', 'other', {}]);
    expect(data.none.values).toEqual([]);
    expect(data.fp).toMatchObject({ dims: [6, 5], type: name.includes('single') ? 'float32' : 'float64' });
  },
);

describe.runIf(hasPublicData())('files saved by MATLAB', () => {
  const read = (name) => contentsOf(publicData('mat', `${name}.mat`));
  const near = (values) => values.map((value) => expect.closeTo(value, 14));
  const anglesRad = steps(9, 0, Math.PI / 4);

  test.each(['6.1_SOL2', '7.4_GLNX86'])('%s', async (writer) => {
    const { testcomplex } = await read(`testcomplex_${writer}`);
    expect(testcomplex.values).toEqual(
      near(anglesRad.flatMap((angle) => [Math.cos(angle), Math.sin(angle)])),
    );
    const { teststruct } = await read(`teststruct_${writer}`);
    const constants = [Math.SQRT2, Math.E, Math.PI];
    expect(teststruct.doublefield.values).toEqual(near(constants));
    expect(teststruct.complexfield.values).toEqual(near(constants.flatMap((value) => [value, value])));
  });

  test('HDF5', async () => {
    const { testdouble } = await read('testhdf5_7.4_GLNX86');
    expect(testdouble).toEqual({ dims: [1, 9], type: 'float64', values: near(anglesRad) });
  });
});

test('any class, stored as any type, reads back in either byte order', async () => {
  const folder = scratchFolder();
  const cases = fc.record({
    dims: fc.array(fc.nat(4), { minLength: 2, maxLength: 3 }),
    type: fc.constantFrom(...MAT_TYPES),
    storedAs: fc.constantFrom(...MAT_TYPES),
    complex: fc.boolean(),
    bigEndian: fc.boolean(),
    compressed: fc.boolean(),
    access: fc.constantFrom('ascending', 'random'),
  });
  await fc.assert(
    fc.asyncProperty(cases, async ({ dims, type, storedAs, complex, access, ...options }) => {
      const real = steps(
        dims.reduce((a, b) => a * b),
        storedAs.startsWith('u') ? 1 : -99,
      );
      const array = {
        dims,
        type,
        storedAs,
        real,
        imag: complex ? real.map((value) => value + 2) : undefined,
      };
      const bytes = matBytes(
        { text: { opaque: true }, a: array, s: { fields: { text: { opaque: true }, a: array } } },
        options,
      );
      const a = { dims, type, values: complex ? real.flatMap((value) => [value, value + 2]) : real };
      expect(await contentsOf(saved(bytes, folder), access)).toEqual({
        text: 'other',
        a,
        s: { text: 'other', a },
      });
    }),
    { numRuns: 200 },
  );
});

test('tells MAT files from others by their content', () => {
  const bytes = matBytes({});
  expect(isMat(bytes.subarray(0, 60))).toBe(true);
  expect(isMat(Buffer.from(bytes).fill('x', 0, 116))).toBe(true);
  for (const text of ['', 'MATLAB notes', 'IM'.repeat(200), 'CPHD/1.1.0\n'])
    expect(isMat(Buffer.from(text))).toBe(false);
});

const one = { a: { real: steps(50) } };
const withLastByteFlipped = (bytes) => bytes.fill(bytes.at(-1) ^ 1, bytes.length - 1);

test.each([
  [/is empty/, Buffer.alloc(0)],
  [/no valid MAT header/, Buffer.alloc(500, 'text')],
  [/truncated: it needs 128/, matBytes(one).subarray(0, 100)],
  [/truncated/, matBytes(one).subarray(0, -1)],
  [/truncated/, matBytes(one, { compressed: true }).subarray(0, -1)],
  [/HDF5 contents are truncated/, readFileSync(fixture('v73-double')).subarray(0, 5000)],
  [/incorrect data check/, withLastByteFlipped(matBytes(one, { compressed: true }))],
  [/2000000000 x 2000000000 array holds 1 values/, matBytes({ a: { real: [1], dims: [2e9, 2e9] } })],
  [/invalid flags or dimensions/, matBytes({ a: { real: [1], dims: [-1, -1] } })],
  [/where an array belongs/, Buffer.concat([matBytes({}), Buffer.alloc(4096)])],
])('refuses a file with %s', async (message, bytes) => {
  expect(await refusal(contentsOf(saved(bytes)))).toMatch(message);
});

test.each(['virtual', 'external-link', 'external-storage'])(
  'MAT 7.3 never reads another file (%s)',
  async (way) => {
    expect(await refusal(contentsOf(fixture(`v73-${way}`)))).toMatch(/keeps data in other files/);
  },
);

test('an HDF5 filter that needs a plug-in is refused by number', async () => {
  expect(await refusal(contentsOf(fixture('v73-lzf')))).toMatch(/uses HDF5 filter 32000/);
});
