import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import type { Job, JobResults } from '../src/shared/jobs/job.ts';
import { packageFile } from '../src/main/compute/package-files.ts';

/** Runs the built command line as a user would, and times all of it. */
export async function echoform<Kind extends Job['kind']>(
  kind: Kind,
  values: string[],
): Promise<JobResults[Kind] & { wallS: number }> {
  const startMs = performance.now();
  const { stdout } = await promisify(execFile)(process.execPath, [
    packageFile('dist/echoform.js'),
    kind,
    ...values,
    '--json',
  ]);
  return { ...(JSON.parse(stdout) as JobResults[Kind]), wallS: (performance.now() - startMs) / 1000 };
}
