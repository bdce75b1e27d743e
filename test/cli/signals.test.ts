import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { SPOTLIGHT, startEchoform } from '../support/command-line.ts';
import { scratchFolder } from '../support/scratch.ts';

/** Billions of backprojections at the slowest precision: far more than can finish before the signal. */
const LONG_FORM = [
  'form',
  SPOTLIGHT,
  '--size=3000x3000',
  '--spacing=0.02',
  '--precision=double',
  '--backend=cpu',
  '--threads=1',
];
const eventually = (check) => vi.waitFor(check, { timeout: 60_000, interval: 20 });

/** Starts a command beside an earlier output, and waits until it has temporary files. */
async function underWay(args = [...LONG_FORM, '-o', 'old.npy', '-o', 'new.png']) {
  const folder = scratchFolder();
  writeFileSync(join(folder, 'old.npy'), 'earlier');
  const { child, ended } = startEchoform(folder, args, { detached: true });
  await eventually(() => expect(readdirSync(folder, { recursive: true }).join()).toContain('.partial'));
  const expectUntouched = () => {
    expect(readdirSync(folder)).toEqual(['old.npy']);
    expect(readFileSync(join(folder, 'old.npy'), 'utf8')).toBe('earlier');
  };
  return { pid: child.pid, ended, expectUntouched };
}

const jobProcessOf = (pid) =>
  Number(
    process.platform === 'linux'
      ? readFileSync(`/proc/${pid}/task/${pid}/children`, 'utf8')
      : execFileSync('pgrep', ['-P', String(pid)]),
  );

describe.skipIf(process.platform === 'win32')('a stopped command leaves nothing behind', () => {
  test.each([
    ['SIGINT', 'process'],
    ['SIGINT', 'group'],
    ['SIGTERM', 'process'],
    ['SIGHUP', 'group'],
  ])('after %s to its %s, and dies of that signal', async (signal, target) => {
    const { pid, ended, expectUntouched } = await underWay();
    process.kill(target === 'group' ? -pid : pid, signal);
    expect(await ended).toMatchObject({
      signal,
      stdout: '',
      stderr: expect.stringMatching(/Stopped\. Nothing was written\.\n$/),
    });
    expectUntouched();
  });

  test('after SIGKILL to the command', async () => {
    const { pid, ended, expectUntouched } = await underWay();
    process.kill(pid, 'SIGKILL');
    await ended;
    await eventually(expectUntouched);
  });

  test.each([
    ['form', undefined],
    ['demo', ['demo', '-o', 'a/b', '--backend=cpu']],
  ])('after SIGKILL to the job process of %s', async (_, args) => {
    const { pid, ended, expectUntouched } = await underWay(args);
    const jobPid = jobProcessOf(pid);
    expect(jobPid).toBeGreaterThan(0);
    process.kill(jobPid, 'SIGKILL');
    expect(await ended).toMatchObject({ code: 1, stderr: expect.stringContaining('crashed (SIGKILL)') });
    expectUntouched();
  });
});
