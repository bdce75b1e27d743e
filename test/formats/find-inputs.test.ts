import { readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { expect, test } from 'vitest';
import { findInputs } from '../../src/main/formats/find-inputs.ts';
import { refusal } from '../support/reading.ts';
import { scratchFolder } from '../support/scratch.ts';

const fixture = (path) => readFileSync(join(import.meta.dirname, '../fixtures', path));
const [CPHD, MAT, NPZ] = ['collects/agile.cphd', 'mat/v73-double.mat', 'npz/plain.npz'].map(fixture);
const OTHER_ZIP = Buffer.from(NPZ.toString('latin1').replaceAll('.npy', '.txt'), 'latin1');

function folderOf(files) {
  const folder = scratchFolder();
  for (const [name, bytes] of Object.entries(files)) writeFileSync(join(folder, name), bytes);
  return folder;
}

async function sorted(folder, names = ['.']) {
  const notices = [];
  const inputs = await findInputs(
    names.map((name) => join(folder, name)),
    (sentence) => notices.push(sentence),
  );
  return {
    collects: inputs.map(({ kind, paths }) => [kind, ...paths.map((path) => basename(path))]),
    notices,
  };
}

test('files are known by content, and all MAT files are one collect', async () => {
  const files = { 'a.mat': CPHD, b: MAT, 'c.cphd': NPZ, 'd.txt': MAT };
  expect(await sorted(folderOf(files), Object.keys(files))).toEqual({
    collects: [
      ['cphd', 'a.mat'],
      ['npz', 'c.cphd'],
      ['mat', 'b', 'd.txt'],
    ],
    notices: [],
  });
});

test('other files are passed over: silently in a folder, with a notice if named', async () => {
  const folder = folderOf({
    'a.mat': MAT,
    '._a.mat': 'fork',
    notes: '',
    'download.zip': OTHER_ZIP,
    'result.npz': NPZ,
  });
  expect(await sorted(folder)).toEqual({ collects: [['mat', 'a.mat']], notices: [] });
  expect(await sorted(folder, ['a.mat', 'download.zip', 'notes'])).toEqual({
    collects: [['mat', 'a.mat']],
    notices: [/^Ignored .*download\.zip: is not phase history/, /^Ignored .*notes: is empty/].map((text) =>
      expect.stringMatching(text),
    ),
  });
});

test('a spoiled part of a collect, or no collect at all, is refused', async () => {
  expect(await refusal(sorted(folderOf({ 'a.mat': MAT, 'b.MAT': '' })))).toMatch(/b\.MAT: is empty/);
  expect(await refusal(sorted(folderOf({ notes: 'text' })))).toMatch(/holds no CPHD/);
});

test.skipIf(process.platform === 'win32')(
  'a broken link stops a folder only if it is named as phase history',
  async () => {
    const folder = folderOf({ 'a.mat': MAT });
    symlinkSync('gone', join(folder, 'latest'));
    expect(await sorted(folder)).toEqual({
      collects: [['mat', 'a.mat']],
      notices: [expect.stringMatching(/latest: cannot be read/)],
    });
    symlinkSync('gone', join(folder, 'b.mat'));
    expect(await refusal(sorted(folder))).toMatch(/b\.mat: cannot be read/);
  },
);
