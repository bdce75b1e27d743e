import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { findInput } from '../../src/main/formats/find-inputs.ts';
import { openChannel, openCollect } from '../../src/main/formats/open-collect.ts';
import { everyBackend } from '../support/backends.ts';
import { form } from '../support/forming.ts';
import { ratioDb } from '../support/oracle.ts';
import { hasPublicData, publicData } from '../support/requirements.ts';

const fixture = (name) => join(import.meta.dirname, '../fixtures/collects', name);
const cases = JSON.parse(readFileSync(fixture('cases.json'), 'utf8'));

async function accuracy(paths, channel, referencePath, settings, backend) {
  const collect = await openCollect(await findInput(paths));
  try {
    const image = await form(
      (await openChannel(collect, channel)).history,
      { ...settings, window: 'none' },
      backend,
    );
    const stored = Uint8Array.from(readFileSync(referencePath).subarray(-image.byteLength));
    return ratioDb(new Float32Array(stored.buffer), image);
  } finally {
    await collect.close();
  }
}

describe.each(await everyBackend())('$name', (backend) => {
  const accuracyOfCase = ({ inputs, channel, reference, size, spacing, center }, quality) =>
    accuracy(inputs.map(fixture), channel, fixture(reference), { size, spacing, center, quality }, backend);

  test.each(cases)('$name reaches $min_db dB', async (each) => {
    expect(await accuracyOfCase(each, 'standard')).toBeGreaterThan(each.min_db);
  });

  test.each(['spotlight', 'drone'])('%s reaches 80 dB at exact quality', async (name) => {
    expect(
      await accuracyOfCase(
        cases.find((each) => each.name === name),
        'exact',
      ),
    ).toBeGreaterThan(80);
  });

  test.runIf(hasPublicData())('GOTCHA reaches 50 dB', async () => {
    const reference = publicData('gotcha', 'reference-256x256-0.25m.npy');
    const settings = { size: [256, 256], spacing: 0.25, center: [0, 0] };
    expect(await accuracy([publicData('gotcha')], undefined, reference, settings, backend)).toBeGreaterThan(
      50,
    );
  });
});
