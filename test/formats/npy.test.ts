import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { DTYPE_CODES } from '../../src/main/formats/npy/dtype.ts';
import { readNpyHeader } from '../../src/main/formats/npy/read.ts';
import { npyHeader } from '../../src/main/formats/npy/write.ts';
import { npyBytes } from '../support/npz-writer.ts';
import { memorySource, mutationsOf, refusal, survives } from '../support/reading.ts';

const saved = (version) => readFileSync(join(import.meta.dirname, `../fixtures/npz/version-${version}.npy`));
const headerOf = (bytes) => readNpyHeader(memorySource(bytes));

test('a written header is the one that NumPy writes', () => {
  expect(Buffer.from(npyHeader('complex64', [4, 7]))).toEqual(saved(1).subarray(0, 128));
});

test.each([1, 2, 3])('reads version %i', async (version) => {
  expect(await headerOf(saved(version))).toEqual({
    dtype: 'complex64',
    bigEndian: false,
    fortranOrder: false,
    shape: [4, 7],
    dataOffset: 128,
  });
});

test('written headers read back, with their data aligned', async () => {
  const shapes = fc.array(fc.nat(50_000), { maxLength: 3 });
  await fc.assert(
    fc.asyncProperty(fc.constantFrom(...Object.keys(DTYPE_CODES)), shapes, async (dtype, shape) => {
      const bytes = npyHeader(dtype, shape);
      const header = await readNpyHeader({ ...memorySource(bytes), size: 2 ** 52 });
      expect(header).toMatchObject({ dtype, shape, dataOffset: bytes.length });
      expect(bytes.length % 64).toBe(0);
    }),
  );
});

test.each([
  [/is empty/, Buffer.alloc(0)],
  [/not a NumPy array/, Buffer.from('text')],
  [/truncated/, saved(1).subarray(0, -1)],
  [/version 4/, saved(3).fill(4, 6, 7)],
  [/claims a header of/, saved(2).fill(0xff, 8, 12)],
  [/type "O"/, npyBytes('|O', [1], new Uint8Array(8))],
  [/impossibly large/, npyBytes('<f8', [2 ** 40, 2 ** 40], new Uint8Array(8))],
  [/lacks a type, an order or a shape/, npyBytes('<f8', [-1], new Uint8Array(8))],
])('refuses a file with %s', async (message, bytes) => {
  expect(await refusal(headerOf(bytes))).toMatch(message);
});

test('a spoiled file gives a header or a FileError', async () => {
  await fc.assert(
    fc.asyncProperty(mutationsOf(saved(1)), async (bytes) => void (await survives(headerOf(bytes)))),
    { numRuns: 500 },
  );
});
