import { copyFileSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { testAdapters } from '../support/adapters.ts';
import { collectFile, echoform, echoformJson, NO_GPU, SPOTLIGHT } from '../support/command-line.ts';
import { scratchFolder } from '../support/scratch.ts';
import { greyQuantile, readComplexImage, readPicture } from '../support/written-images.ts';

const adapters = await testAdapters();

test('info describes each collect as its XML does', async () => {
  const paths = [SPOTLIGHT, collectFile('dualpol.cphd')];
  const { collects } = await echoformJson(scratchFolder(), ['info', ...paths]);
  expect(collects.map(({ input }) => input)).toEqual(paths);
  for (const [index, { channels, collector }] of collects.entries()) {
    const text = readFileSync(paths[index], 'latin1');
    const stated = (tag) =>
      [...text.matchAll(new RegExp(`<(?:\\w+:)?${tag}>([^<]+)`, 'g'))].map((match) => match[1]);
    expect(collector).toBe(stated('CollectorName')[0]);
    expect(channels.map(({ vectors }) => String(vectors))).toEqual(stated('NumVectors'));
    expect(channels.map(({ samples }) => String(samples))).toEqual(stated('NumSamples'));
  }
  const { stdout } = await echoform(scratchFolder(), ['info', SPOTLIGHT]);
  expect(stdout).toMatch(/Scene origin +33\.640000,-84\.430000, 290\.0 m/);
});

test.skipIf(process.platform === 'win32')(
  'control characters in a file or its name are never printed',
  async () => {
    const folder = scratchFolder();
    const bytes = readFileSync(SPOTLIGHT);
    bytes.write('\u009b\u202e', bytes.indexOf('CollectorName>') + 'CollectorName>'.length);
    writeFileSync(join(folder, 'a.cphd'), bytes);
    copyFileSync(SPOTLIGHT, join(folder, '\x1b[2J.cphd'));
    const text = await echoform(folder, ['info', '.']);
    const json = await echoform(folder, ['info', '.', '--json']);
    for (const { stdout } of [text, json]) {
      expect(stdout.replaceAll('\n', '')).not.toMatch(/[\p{Cc}\u202e]/u);
      expect(stdout).toContain('\\u001b[2J.cphd');
    }
    expect(JSON.parse(json.stdout).collects[1].collector).toMatch(/^\u009b\u202e/);
  },
);

test('doctor tests the CPU and every adapter, and never chooses a software one', async () => {
  const report = await echoformJson(scratchFolder(), ['doctor']);
  expect(report.cpu.passed).toBe(true);
  expect(report.adapters).toMatchObject(adapters.map(({ name }) => ({ name, passed: true })));
  expect(report.chosen.backend).toBe(adapters.some(({ software }) => !software) ? 'gpu' : 'cpu');
});

test.runIf(process.platform === 'linux')('doctor says why a machine without a GPU uses the CPU', async () => {
  const { stdout, stderr } = await echoform(scratchFolder(), ['doctor'], { env: NO_GPU });
  expect(stdout).toMatch(/chosen is CPU.*because no GPU adapter was found/);
  expect(stderr).not.toMatch(/warning|vulkan/i);
});

test('demo makes its folder, and a picture with shadows, ground and bright structures', async () => {
  const folder = scratchFolder();
  const { stdout } = await echoform(folder, ['demo', '-o', 'new/place']);
  expect(stdout).toContain(`Wrote ${join('new/place/town.png')}`);
  expect(readdirSync(join(folder, 'new/place')).sort()).toEqual(['town.cphd', 'town.png']);
  const picture = await readPicture(join(folder, 'new/place/town.png'));
  expect(greyQuantile(picture, 0.05)).toBeLessThan(20);
  expect(greyQuantile(picture, 0.5)).toBeGreaterThan(40);
  expect(greyQuantile(picture, 0.999)).toBeGreaterThan(200);
});

test('a simulated target forms where it was put, with its amplitude', async () => {
  const folder = scratchFolder();
  const size = ['--pulses', '128', '--samples', '128'];
  await echoform(folder, ['simulate', ...size, '--format', 'CI4', '--target', '-6,4,0,3', '-o', 'a.CPHD']);
  await echoform(folder, ['form', 'a.CPHD', '--center=0,0', '--size=41x41', '--spacing=0.5', '-o', 'a.npy']);
  const { parts } = readComplexImage(join(folder, 'a.npy'));
  const amplitudes = Array.from({ length: 41 * 41 }, (_, i) => Math.hypot(parts[2 * i], parts[2 * i + 1]));
  const peak = Math.max(...amplitudes);
  expect(amplitudes.indexOf(peak)).toBe((20 - 8) * 41 + (20 - 12));
  // The 50 dB of standard quality.
  expect(Math.abs(peak / 3 - 1)).toBeLessThan(10 ** (-50 / 20));
});
