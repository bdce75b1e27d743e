import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { StagedOutputs } from '../../src/main/formats/staged-outputs.ts';
import { openSinks } from '../../src/main/jobs/form-outputs.ts';
import { scratchFolder } from '../support/scratch.ts';
import { readComplexImage, readPicture } from '../support/written-images.ts';

test('panels written in any order make one image, in every format', async () => {
  // Over 2^22 pixels, so that the tone curve is applied in more than one pass.
  const [width, height] = [2101, 2003];
  const amplitudeAt = (row, col) => 2 ** ((3 * (row >> 4) + (col >> 4)) % 5);
  const panels = [
    { row: 1000, col: 0, width, height: 1003 },
    { row: 0, col: 1300, width: 801, height: 1000 },
    { row: 0, col: 0, width: 1300, height: 1000 },
  ];
  const folder = scratchFolder();
  const paths = ['a.npy', 'a.png', 'a.jpg'].map((name) => join(folder, name));
  const outputs = new StagedOutputs();
  const sinks = await openSinks(paths, { width, height }, { outputs, signal: new AbortController().signal });
  for (const panel of panels) {
    const pixels = new Float32Array(2 * panel.width * panel.height);
    for (let i = 0; i < pixels.length / 2; i++)
      pixels[2 * i + 1] = amplitudeAt(panel.row + Math.floor(i / panel.width), panel.col + (i % panel.width));
    for (const sink of sinks) await sink.write(panel, pixels);
  }
  for (const sink of sinks) await sink.finish({});
  await outputs.commit();
  await outputs.discard();
  expect(readdirSync(folder).sort()).toEqual(['a.jpg', 'a.npy', 'a.npy.json', 'a.png']);

  const { parts } = readComplexImage(paths[0]);
  const [png, jpeg] = await Promise.all(paths.slice(1).map(readPicture));
  const greys = [0, 1, 2, 3, 4].map((step) => png.at(0, 16 * step));
  expect(greys).toEqual([...new Set(greys)].sort((a, b) => a - b));
  const wrong = { npy: 0, png: 0, jpeg: 0 };
  for (let i = 0; i < width * height; i++) {
    const amplitude = amplitudeAt(Math.floor(i / width), i % width);
    if (parts[2 * i] !== 0 || parts[2 * i + 1] !== amplitude) wrong.npy++;
    if (png.greys[i] !== greys[Math.log2(amplitude)]) wrong.png++;
    // JPEG's 8 x 8 blocks are flat here, so it only rounds.
    if (Math.abs(jpeg.greys[i] - png.greys[i]) > 1) wrong.jpeg++;
  }
  expect(wrong).toEqual({ npy: 0, png: 0, jpeg: 0 });
});
