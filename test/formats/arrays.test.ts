import { createCipheriv } from 'node:crypto';
import { readdirSync } from 'node:fs';
import { deflateSync } from 'node:zlib';
import fc from 'fast-check';
import { expect, onTestFinished, test, vi } from 'vitest';
import { banded, signalOf } from '../../src/main/formats/arrays/blocks.ts';
import { InflatedSource } from '../../src/main/formats/arrays/inflate.ts';
import { decodeNumbers } from '../../src/main/formats/arrays/numbers.ts';
import { unpackedCopy } from '../../src/main/formats/arrays/unpacked-copy.ts';
import { readBytes } from '../../src/main/formats/byte-source.ts';
import { memorySource, openDescriptors, refusal } from '../support/reading.ts';
import { scratchFolder } from '../support/scratch.ts';

const noise = (size) =>
  createCipheriv('aes-128-ctr', Buffer.alloc(16), Buffer.alloc(16)).update(Buffer.alloc(size));

test('float16 follows IEEE 754', () => {
  const bits = Uint16Array.of(0x3c00, 0xc000, 0x7bff, 0x0001, 0x8000, 0xfc00, 0x7e00);
  const values = decodeNumbers(bits.buffer, { type: 'float16', bigEndian: false });
  expect(Array.from(values)).toEqual([1, -2, 65504, 2 ** -24, -0, -Infinity, NaN]);
});

test('an inflated source gives any ranges, even when they are asked for at once', async () => {
  const bytes = noise(600_000);
  const source = new InflatedSource(memorySource(deflateSync(bytes)), 'zlib', bytes.length);
  const range = fc.tuple(fc.noBias(fc.nat(300_000)), fc.noBias(fc.nat(300_000)));
  await fc.assert(
    fc.asyncProperty(fc.array(range, { maxLength: 4 }), async (ranges) => {
      const parts = await Promise.all(ranges.map(([at, size]) => readBytes(source, at, size)));
      ranges.forEach(([at, size], i) => expect(parts[i].equals(bytes.subarray(at, at + size))).toBe(true));
    }),
  );
  await source.close();
});

test('two interleaved ascending runs cost one pass each', async () => {
  const half = 2 ** 22;
  const compressed = memorySource(deflateSync(noise(2 * half), { level: 1 }));
  const source = new InflatedSource(compressed, 'zlib', 2 * half);
  for (let at = 0; at < half; at += half / 64) {
    await readBytes(source, at, half / 64);
    await readBytes(source, half + at, half / 64);
  }
  await source.close();
  // One run covers half the stream and the other all of it; the rest is read-ahead.
  expect(compressed.bytesRead).toBeLessThan(1.75 * compressed.size);
});

test('a stream must be as long as declared', async () => {
  const sized = (size) => new InflatedSource(memorySource(deflateSync(noise(100))), 'zlib', size);
  expect(await refusal(readBytes(sized(101), 0, 101))).toMatch(/end early/);
  expect(await refusal(sized(99).verify())).toMatch(/longer than declared/);
  expect(() => sized(2 ** 30)).toThrow(/claims that/);
});

test('a large copy goes to a file that has no name and is released on closing', async () => {
  const folder = scratchFolder();
  for (const name of ['TMPDIR', 'TEMP']) vi.stubEnv(name, folder);
  onTestFinished(() => vi.unstubAllEnvs());
  const bytes = noise(2 ** 26 + 5);
  const before = openDescriptors();
  const copy = await unpackedCopy(memorySource(bytes));
  expect(await readBytes(copy, 2 ** 26 - 5, 10)).toEqual(bytes.subarray(-10));
  if (process.platform !== 'win32') expect(readdirSync(folder)).toEqual([]);
  await copy.close();
  expect(openDescriptors()).toBe(before);
});

test('a band is read once however many blocks it serves', async () => {
  const starts = [];
  const read = async (lines, _items, target) => {
    starts.push(lines.start);
    target.set(target.map((_, i) => lines.start + i));
  };
  const readBanded = banded(read, 21, 1, 8);
  for (let start = 0; start < 21; start += 3) {
    const target = new Float32Array(3);
    await readBanded({ start, count: 3 }, { start: 0, count: 1 }, target);
    expect([...target]).toEqual([start, start + 1, start + 2]);
  }
  expect(starts).toEqual([0, 8, 16]);
});

test('a signal fills an unaligned target, and no more of it than it needs', async () => {
  const signal = signalOf('float64', 1, async (_rows, _samples, target) => target.set([1.5, -2]));
  const bytes = Buffer.alloc(20, 7);
  await signal.read({ start: 0, count: 1 }, { start: 0, count: 1 }, bytes.subarray(1));
  expect([bytes[0], bytes.readDoubleLE(1), bytes.readDoubleLE(9), bytes[17]]).toEqual([7, 1.5, -2, 7]);
});
