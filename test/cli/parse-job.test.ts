import { expect, test } from 'vitest';
import { formCommand } from '../../src/main/cli/form.ts';
import { parseJob } from '../../src/main/cli/parse-job.ts';

async function jobOf(flags) {
  let job;
  await formCommand(async (given) => void (job = parseJob(given)))
    .exitOverride()
    .configureOutput({ writeErr: () => undefined })
    .parseAsync(['in', '-o', 'out.png', ...flags.split(' ')], { from: 'user' });
  return job;
}

test.each([
  ['--center -1.5,-2e1', { center: [-1.5, -20] }],
  ['--center=+1,.5,3', { center: [1, 0.5, 3] }],
  ['--at -33,151,20MSL', { at: { latDeg: -33, lonDeg: 151, heightM: 20, datum: 'msl' } }],
  ['--at=1,2', { at: { heightM: undefined, datum: 'ellipsoid' } }],
  ['--sgn=+1 --phase-lut', { sgn: 1, phaseLut: true }],
  ['--pulses :9', { pulses: { from: 0, to: 9 } }],
  ['--pulses 4:', { pulses: { from: 4, to: undefined } }],
  ['--orient RADAR -o b.npy', { orient: 'radar', outputs: ['out.png', 'b.npy'] }],
])('%s is understood', async (flags, job) => {
  expect(await jobOf(flags)).toMatchObject(job);
});

test.each([
  ['--size 0x5', '--size: 0 is too small. It must be at least 1.'],
  ['--size 2.5x5', '--size: 2.5 is not a whole number'],
  ['--at 100,3', '--at: 100 is too large. It must be at most 90.'],
  ['--at 1,2msl', 'Expected 3 numbers'],
  ['--spacing 1e999', '--spacing: Infinity is not a finite number'],
  ['--spacing 0,5', 'Expected a number, such as 2 or 0.25.'],
  ['--sgn 2', '--sgn: 2 is not available. Choose from -1, 1.'],
  ['--output=', '--output: is empty'],
  ['--at 1,2 --center 0,0', '--at: cannot be combined with --center'],
  ['--precision double --backend gpu', '--precision: double runs on the CPU only'],
  ['--device 0 --backend cpu', '--device: picks a GPU'],
])('%s is refused', async (flags, message) => {
  await expect(jobOf(flags)).rejects.toThrow(message);
});
