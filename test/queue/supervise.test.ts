import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { superviseJob } from '../../src/main/queue/supervise.ts';
import { formJobSchema } from '../../src/shared/jobs/form.ts';
import { collectFile, ROOT, SPOTLIGHT } from '../support/command-line.ts';
import { scratchFolder } from '../support/scratch.ts';
import { agreementDb } from '../support/written-images.ts';

const CRASH = "process.kill(process.pid, 'SIGKILL')";
const reporting = (cause) =>
  `process.send({ kind: 'failed', cause: '${cause}', message: 'it broke.' }, () => process.exit())`;
const HANG =
  "process.on('SIGTERM', () => {}); process.send({ kind: 'progress', stage: 'Stuck', fraction: 0 }); setInterval(() => {}, 1000)";

/** Supervises a process that leaves a temporary file and runs `failure`, `times` times. After that it is the real one. */
function supervised(backend, failure, times = 1) {
  const [mocks, folder] = [scratchFolder(), scratchFolder()];
  const [entry, log] = [join(mocks, 'entry.mjs'), join(mocks, 'log')];
  writeFileSync(log, '');
  writeFileSync(
    entry,
    `import { appendFileSync, readFileSync, writeFileSync } from 'node:fs';
    const [log, temporaryPath] = ${JSON.stringify([log, join(folder, 'half.partial')])};
    const job = await new Promise((resolve) => process.once('message', resolve));
    const earlier = readFileSync(log, 'utf8').split(' ').length - 1;
    appendFileSync(log, job.backend + ' ');
    if (earlier < ${times}) {
      await new Promise((resolve) => process.send({ kind: 'staging', temporaryPath }, resolve));
      writeFileSync(temporaryPath, 'half');
      ${failure};
    } else {
      await import(${JSON.stringify(pathToFileURL(join(ROOT, 'dist/job-process.js')))});
      process.emit('message', job);
    }`,
  );
  const grid = { size: [144, 112], spacing: 0.6, center: [0, 0], window: 'none' };
  const job = formJobSchema.parse({
    kind: 'form',
    inputs: [SPOTLIGHT],
    outputs: [join(folder, 'a.npy')],
    backend,
    ...grid,
  });
  const notices = [];
  const cancel = new AbortController();
  const hooks = {
    signal: cancel.signal,
    notice: (sentence) => notices.push(sentence),
    progress: (stage) => stage === 'Stuck' && cancel.abort(new Error('cancelled')),
  };
  return {
    result: superviseJob(job, hooks, entry),
    folder,
    notices,
    tries: () => readFileSync(log, 'utf8').trim().split(' '),
  };
}

test.each([
  ['crashes', CRASH, /^Starting again on the CPU, because the job's process crashed/],
  ['exits without a word', 'process.exit()', /because the job's process crashed \(exit code 0\)\.$/],
  ['loses its GPU', reporting('gpu'), /^Starting again on the CPU, because it broke\.$/],
])(
  'under auto, a job that %s gives the right image on the CPU, with a notice',
  async (_, failure, notice) => {
    const { result, folder, notices, tries } = supervised('auto', failure);
    expect((await result).backend).toBe('cpu');
    expect(tries()).toEqual(['auto', 'cpu']);
    expect(notices).toEqual([expect.stringMatching(notice)]);
    expect(readdirSync(folder).sort()).toEqual(['a.npy', 'a.npy.json']);
    expect(agreementDb(join(folder, 'a.npy'), collectFile('spotlight.npy'))).toBeGreaterThan(50);
  },
);

test.each([
  ['a second crash', 'auto', CRASH, ['auto', 'cpu'], /spotlight\.cphd: the job's process crashed/],
  ['a crash', 'gpu', CRASH, ['gpu'], /crashed/],
  ['a lost GPU', 'gpu', reporting('gpu'), ['gpu'], /spotlight\.cphd: it broke\. Try --backend cpu/],
  ["the user's mistake", 'auto', reporting('user'), ['auto'], /^it broke\.$/],
  ['a fault', 'auto', reporting('fault'), ['auto'], /it broke\. The file may be damaged/],
  ['cancelling a job that will not stop', 'auto', HANG, ['auto'], /^cancelled$/],
])('%s under %s is final, and leaves nothing', async (_, backend, failure, expectedTries, message) => {
  const { result, folder, tries } = supervised(backend, failure, 2);
  await expect(result).rejects.toThrow(message);
  expect(tries()).toEqual(expectedTries);
  expect(readdirSync(folder)).toEqual([]);
});
