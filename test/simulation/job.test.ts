import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { simulateCommand } from '../../src/main/cli/simulate.ts';
import { layOutCphd, writeCphd } from '../../src/main/formats/cphd/write.ts';
import { planCollection } from '../../src/main/simulation/collection.ts';
import { UserError } from '../../src/shared/errors.ts';
import { PLATFORM_NAMES, simulateJobSchema } from '../../src/shared/jobs/simulate.ts';
import { LIMITS } from '../../src/shared/limits.ts';
import { scratchFolder } from '../support/scratch.ts';
import { simulate } from '../support/simulated.ts';

const jobOf = (settings) => simulateJobSchema.parse({ kind: 'simulate', output: 'x.cphd', ...settings });

test('flags become a job that the schema accepts', async () => {
  const calls = [];
  const flags =
    '-o a.cphd --pulses 99 --mode sliding --at=-33.9,151.2 --target=-1,2 --target=3,4,5,0.5 --json';
  await simulateCommand(async (job, json) => void calls.push([job, json])).parseAsync(flags.split(' '), {
    from: 'user',
  });
  const job = {
    kind: 'simulate',
    output: 'a.cphd',
    pulses: 99,
    mode: 'sliding',
    at: [-33.9, 151.2],
    target: [
      [-1, 2],
      [3, 4, 5, 0.5],
    ],
  };
  expect(calls).toEqual([[job, true]]);
  expect(jobOf(job)).toMatchObject(job);
});

test.each([
  { pulses: 1 },
  { pulses: 2.5 },
  { samples: LIMITS.samples + 1 },
  { resolution: 0 },
  { at: [91, 0] },
  { target: [[0, 0, 0, 0]] },
  { pulse: 9 },
])('the schema refuses %j', (settings) => expect(() => jobOf(settings)).toThrow(Object.keys(settings)[0]));

test.each([
  [{ pulses: LIMITS.vectors, samples: LIMITS.samples }, /needs .* GB and the disk has/],
  [{ resolution: 0.01 }, /resolves 0.2 m at best/],
  [{ mode: 'stripmap', pulses: 8 }, /--pulses of 32 or more/],
  [{ scene: 'town', platform: 'drone' }, /--platform orbit/],
  [{ scene: 'town', mode: 'sliding' }, /--mode spotlight/],
  [{ scene: 'town', samples: 5000 }, /from 64 to 3072/],
  [{ scene: 'town', resolution: 5 }, /2 m or finer/],
])('%j is refused', async (settings, message) => {
  const error = await simulate(settings).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(UserError);
  expect(error.message).toMatch(message);
});

test('a name that is not .cphd is refused', async () => {
  await expect(simulate({ output: join(scratchFolder(), 'picture.png') })).rejects.toThrow(
    /picture.png: .*\.cphd/,
  );
});

test('a strip too fine for its pulses is refused, with a resolution that works', async () => {
  const settings = { mode: 'stripmap', pulses: 200, samples: 32 };
  const { message } = await simulate({ ...settings, resolution: 1 }).catch((thrown) => thrown);
  const resolution = Number(/Try --resolution ([\d.]+),/.exec(message)[1]);
  expect(await simulate({ ...settings, resolution })).toMatchObject({ resolutionM: resolution });
});

test.each(['points', 'town'])('the seed alone decides the bytes of %s', async (scene) => {
  const bytesOf = async (seed) =>
    readFileSync((await simulate({ scene, seed, pulses: 64, samples: 64 })).output);
  const first = await bytesOf(7);
  expect(first.equals(await bytesOf(7))).toBe(true);
  expect(first.subarray(-512).equals((await bytesOf(8)).subarray(-512))).toBe(false);
});

test.each(['points', 'town'])('an abort stops %s at the next report of progress', async (scene) => {
  const controller = new AbortController();
  const fractions = [];
  const progress = (_stage, fraction) => {
    fractions.push(fraction);
    controller.abort(new Error('Stopped'));
  };
  await expect(
    simulate({ scene, pulses: 2048, samples: 2048 }, { signal: controller.signal, progress }),
  ).rejects.toThrow('Stopped');
  expect(fractions).toHaveLength(1);
  expect(fractions[0]).toBeLessThan(0.5);
});

test.each(PLATFORM_NAMES)('the swath stays clear of nadir from the %s at every size', (platform) => {
  for (const size of [512, 4096, LIMITS.samples]) {
    const { description, frame } = planCollection(jobOf({ platform, pulses: size, samples: size }));
    const { TxPos, SRPPos, TOA1 } = description.vectorAt(size / 2);
    const sight = TxPos.map((part, i) => part - SRPPos[i]);
    const altitudeM = sight.reduce((sum, part, i) => sum + part * frame.up[i], 0);
    expect(Math.hypot(...sight) + (TOA1 * 299_792_458) / 2).toBeGreaterThan(1.15 * altitudeM);
  }
});

test('a file over 4 GiB is written once from end to end, in small pieces', async () => {
  const layout = layOutCphd(planCollection(jobOf({ pulses: 8200, samples: 65_537 })).description);
  const writes = [];
  const file = { write: async (offset, bytes) => void writes.push([offset, bytes.length]) };
  await writeCphd(file, layout, [], { signal: new AbortController().signal, progress: () => undefined });
  let end = 0;
  for (const [offset, length] of writes.sort(([a], [b]) => a - b)) {
    expect(offset).toBe(end);
    expect(length).toBeLessThan(2 ** 23);
    end += length;
  }
  expect(end).toBe(layout.signalOffset + 8200 * 65_537 * 8);
  expect(end).toBeGreaterThan(2 ** 32);
});
