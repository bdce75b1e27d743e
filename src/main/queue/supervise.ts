import { fork } from 'node:child_process';
import { once } from 'node:events';
import { UserError } from '../../shared/errors.ts';
import type { Job, JobResults } from '../../shared/jobs/job.ts';
import { packageFile } from '../compute/package-files.ts';
import { removeTemporaries } from '../formats/temporaries.ts';
import type { JobHooks } from '../jobs/run.ts';
import { GRACE_MS, type JobMessage } from './messages.ts';

type Hooks = Omit<JobHooks, 'staging'>;
type Outcome =
  Extract<JobMessage, { kind: 'done' | 'failed' }> | { kind: 'failed'; cause: 'crash'; message: string };

/** Runs a job in a child process, and removes whatever temporary files that leaves behind. */
async function attempt(job: Job, { signal, progress, notice }: Hooks, entry: string): Promise<Outcome> {
  signal.throwIfAborted();
  // Dawn and the drivers under it print warnings that mean nothing to a user.
  const child = fork(entry, {
    execArgv: [],
    stdio: ['ignore', 'ignore', process.env.ECHOFORM_DEBUG ? 'inherit' : 'ignore', 'ipc'],
  });
  const temporaryPaths: string[] = [];
  let outcome: Outcome | undefined;
  child.on('message', (message: JobMessage) => {
    if (message.kind === 'progress') progress(message.stage, message.fraction);
    else if (message.kind === 'notice') notice(message.sentence);
    else if (message.kind === 'staging') temporaryPaths.push(message.temporaryPath);
    else outcome = message;
  });
  let timer: NodeJS.Timeout | undefined;
  const stop = (): void => {
    child.kill('SIGTERM');
    timer = setTimeout(() => child.kill('SIGKILL'), GRACE_MS);
  };
  signal.addEventListener('abort', stop);
  try {
    // A child that is dead already shows as a crash below.
    child.send(job, () => undefined);
    const [code, killedBy] = (await once(child, 'close')) as [number | null, string | null];
    return (
      outcome ?? {
        kind: 'failed',
        cause: 'crash',
        message: `the job's process crashed (${killedBy ?? `exit code ${code ?? 0}`})`,
      }
    );
  } finally {
    signal.removeEventListener('abort', stop);
    clearTimeout(timer);
    await removeTemporaries(temporaryPaths);
  }
}

/** A message's first line, to be built into a sentence. */
const clauseOf = (message: string): string => message.split('\n')[0].replace(/[.\s]+$/, '');

function subjectOf(job: Job): string {
  if (!('inputs' in job)) return '';
  const [first, ...others] = job.inputs;
  return others.length > 0 ? `${first} and ${others.length} more: ` : `${first}: `;
}

/** The same job kept off the GPU, if it left that choice open. */
function onCpu(job: Job): Job | undefined {
  if (!('backend' in job) || job.backend !== 'auto') return undefined;
  return job.kind === 'form' ? { ...job, backend: 'cpu', device: undefined } : { ...job, backend: 'cpu' };
}

/** Runs a job in a process of its own. One that crashes or loses its GPU is tried once more, on the CPU. */
export async function superviseJob<J extends Job>(
  job: J,
  hooks: Hooks,
  entry = packageFile('dist/job-process.js'),
): Promise<JobResults[J['kind']]> {
  let outcome = await attempt(job, hooks, entry);
  const retry = onCpu(job);
  if (
    outcome.kind === 'failed' &&
    ['gpu', 'crash'].includes(outcome.cause) &&
    retry &&
    !hooks.signal.aborted
  ) {
    hooks.notice(`Starting again on the CPU, because ${clauseOf(outcome.message)}.`);
    outcome = await attempt(retry, hooks, entry);
  }
  if (outcome.kind === 'done') return outcome.result as JobResults[J['kind']];
  hooks.signal.throwIfAborted();
  if (outcome.cause === 'user') throw new UserError(outcome.message);
  const advice = {
    gpu: 'Try --backend cpu, or run "echoform doctor".',
    crash: 'Set ECHOFORM_DEBUG=1 to see its last words.',
    fault: 'The file may be damaged, or this is a fault in Echoform.',
  }[outcome.cause];
  throw new UserError(`${subjectOf(job)}${clauseOf(outcome.message)}. ${advice}`);
}
