import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { collectFile, complaintOf, NO_GPU, SPOTLIGHT, startEchoform } from '../support/command-line.ts';
import { scratchFolder } from '../support/scratch.ts';

const good = readFileSync(SPOTLIGHT);
const contentsOf = (folder) =>
  readdirSync(folder).map((name) => [name, readFileSync(join(folder, name), 'latin1')]);

/** Runs a failing command among `files` and an earlier output, none of which may change. */
async function refusalAmong(files, args, options = {}) {
  const folder = scratchFolder();
  for (const [name, bytes] of Object.entries({ 'old.npy': 'earlier', ...files }))
    writeFileSync(join(folder, name), bytes);
  const before = contentsOf(folder);
  const complaint = await complaintOf(folder, args, options);
  expect(contentsOf(folder)).toEqual(before);
  return complaint;
}

test.each([
  ['empty', '', /is empty/],
  ['foreign', '<html>Sign in</html>', /is not phase history/],
  ['cut in its XML', good.subarray(0, 2000), /truncated/],
  ['cut in its samples', good.subarray(0, -100), /truncated/],
  [
    'at odds with itself',
    Buffer.from(good.toString('latin1').replace('NumVectors>256', 'NumVectors>999'), 'latin1'),
    /contradicts itself/,
  ],
])('a file that is %s is refused by name', async (_, bytes, cause) => {
  const complaint = await refusalAmong({ 'in.cphd': bytes }, ['form', 'in.cphd', '-o', 'old.npy']);
  expect(complaint).toMatch(/^echoform: in\.cphd: /);
  expect(complaint).toMatch(cause);
});

test.each([
  ['--size 400000x400000', /spotlight\.cphd: .*over the limit.*smaller --size/],
  ['--size 512', /--size.*2 numbers/],
  ['--center=90000,0', /spotlight\.cphd: .*outside the swath/],
  ['--channel VV', /has no channel VV\. Its channels are: HH/],
  ['--pulses 900:', /--pulses.*0 to 255/],
  ['--algorithm fast', /--algorithm: fast is not available/],
  ['--dem a.tif', /unknown option '--dem'\n.*echoform form --help/],
  ['--\x1b[2J', /unknown option '--\\u001b\[2J'/],
  ['-o a.tif', /a\.tif: .*\.npy, \.png or \.jpg/],
  ['-o nowhere/a.png', /nowhere.a\.png: cannot be written: no such file or directory\. Check the path/],
  ['-o ./old.npy', /old\.npy: is an output of this run twice/],
  ['-o a.jpg --size 70000x1 --spacing 0.001', /a\.jpg: cannot hold 70000 x 1 pixels.*\.png/],
  ['missing.cphd', /missing\.cphd: cannot be read/],
])('form with %j is refused', async (flags, complaint) => {
  expect(await refusalAmong({}, ['form', SPOTLIGHT, '-o', 'old.npy', '--json', ...flags.split(' ')])).toMatch(
    complaint,
  );
});

test('a grid far beyond the end of a strip is refused', async () => {
  const args = ['form', collectFile('stripmap.cphd'), '--center=-600,3000', '--size=8x8', '-o', 'old.npy'];
  const folder = scratchFolder();
  expect(await complaintOf(folder, args)).toMatch(/stripmap\.cphd: .*outside the swath/);
  expect(readdirSync(folder)).toEqual([]);
});

test('no output replaces an input, even one that goes unused', async () => {
  expect(await refusalAmong({ 'in.png': good }, ['form', 'in.png', '-o', 'in.png'])).toMatch(/is an input/);
  expect(await refusalAmong({ 'old.npy.json': good }, ['form', '.', '-o', 'old.npy'])).toMatch(
    /old\.npy\.json: is an input/,
  );

  const folder = scratchFolder();
  writeFileSync(join(folder, 'old.npy'), 'earlier');
  const { code, stderr } = await startEchoform(folder, ['form', SPOTLIGHT, 'old.npy', '-o', 'old.npy']).ended;
  expect([code, stderr]).toEqual([1, expect.stringMatching(/old\.npy: is an input/)]);
  expect(contentsOf(folder)).toEqual([['old.npy', 'earlier']]);
});

test('several CPHD files are not one image', async () => {
  expect(await refusalAmong({ a: good, b: good }, ['form', 'a', 'b', '-o', 'old.npy'])).toMatch(
    /a, b are separate collects/,
  );
});

test('a file larger than the disk is refused before it is begun', async () => {
  const args = ['simulate', '--pulses=2000000', '--samples=1000000', '-o', 'a.cphd'];
  expect(await refusalAmong({}, args)).toMatch(/a\.cphd: cannot be written: this run needs 16000 GB/);
});

test.runIf(process.platform === 'linux')(
  'a demo that finds no GPU removes the folders that it made, and no other',
  async () => {
    const folder = scratchFolder();
    mkdirSync(join(folder, 'mine'));
    const complaint = await complaintOf(folder, ['demo', '-o', 'mine/a/b', '--backend', 'gpu'], {
      env: NO_GPU,
    });
    expect(complaint).toMatch(/no GPU adapter was found\. Try --backend cpu/);
    expect(readdirSync(folder, { recursive: true })).toEqual(['mine']);
  },
);
