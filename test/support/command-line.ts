import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished } from 'vitest';

export const ROOT = join(import.meta.dirname, '../..');
export const collectFile = (name) => join(ROOT, 'test/fixtures/collects', name);
export const SPOTLIGHT = collectFile('spotlight.cphd');

export const COLLECT_CASES = JSON.parse(readFileSync(collectFile('cases.json'), 'utf8'));

/** The flags with which a case's reference was formed. */
export const caseFlags = ({ inputs, channel, size, spacing, center }) => [
  ...inputs.map(collectFile),
  ...['--channel', channel, '--size', size.join('x'), '--spacing', String(spacing)],
  ...[`--center=${center.join()}`, '--window', 'none'],
];

/** Hides every adapter where Dawn finds them through Vulkan alone. */
export const NO_GPU = { VK_ICD_FILENAMES: '/none', VK_DRIVER_FILES: '/none' };

/** Starts the built command in `cwd`. `ended` gives its exit code or signal, and all that it printed. */
export function startEchoform(cwd, args, { env = {}, detached = false } = {}) {
  const child = spawn(process.execPath, [join(ROOT, 'dist/echoform.js'), ...args], {
    cwd,
    detached,
    env: { ...process.env, ECHOFORM_DEBUG: '', ...env },
  });
  onTestFinished(() => void child.kill());
  const printed = { stdout: '', stderr: '' };
  for (const name of ['stdout', 'stderr'])
    child[name].setEncoding('utf8').on('data', (text) => (printed[name] += text));
  return { child, ended: once(child, 'close').then(([code, signal]) => ({ code, signal, ...printed })) };
}

/** Runs a command that must succeed. */
export async function echoform(cwd, args, options = {}) {
  const run = await startEchoform(cwd, args, options).ended;
  expect(run.code, run.stderr).toBe(0);
  return run;
}

export const echoformJson = async (cwd, args, options = {}) =>
  JSON.parse((await echoform(cwd, [...args, '--json'], options)).stdout);

/** Runs a command that must fail in one or two plain lines, and returns them. */
export async function complaintOf(cwd, args, options = {}) {
  const { code, stdout, stderr } = await startEchoform(cwd, args, options).ended;
  expect({ code, stdout }, stderr).toEqual({ code: 1, stdout: '' });
  expect(stderr).toMatch(/^echoform: \P{Cc}+\n(\P{Cc}+\n)?$/u);
  return stderr;
}
