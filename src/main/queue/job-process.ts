import { messageOf, UserError } from '../../shared/errors.ts';
import { jobSchema } from '../../shared/jobs/job.ts';
import { GpuError } from '../compute/backend.ts';
import { removeTemporaries } from '../formats/temporaries.ts';
import { runJob } from '../jobs/run.ts';
import { GRACE_MS, type JobMessage } from './messages.ts';

// Runs one job, so that a crash in a GPU driver takes nothing else with it.

const PROGRESS_INTERVAL_MS = 50;

/** Settles once the message has left, or the supervisor has. */
const send = (message: JobMessage): Promise<void> =>
  new Promise((resolve) => process.send?.(message, () => resolve()));

const cancel = new AbortController();
const temporaryPaths: string[] = [];
// With the supervisor gone, nobody else would end a job that is slow to stop, or clear up after it.
process.on('disconnect', () => {
  cancel.abort();
  setTimeout(
    () => void removeTemporaries(temporaryPaths).then(() => process.kill(process.pid, 'SIGKILL')),
    GRACE_MS,
  ).unref();
});
// A terminal signals the whole process group. Stopping in good order removes the temporary files.
for (const name of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(name, () => cancel.abort());

async function run(job: unknown): Promise<JobMessage> {
  let last = { stage: '', atMs: 0 };
  try {
    const result = await runJob(jobSchema.parse(job), {
      signal: cancel.signal,
      staging(temporaryPath) {
        temporaryPaths.push(temporaryPath);
        return send({ kind: 'staging', temporaryPath });
      },
      notice: (sentence) => void send({ kind: 'notice', sentence }),
      progress(stage, fraction) {
        if (stage === last.stage && performance.now() - last.atMs < PROGRESS_INTERVAL_MS) return;
        last = { stage, atMs: performance.now() };
        void send({ kind: 'progress', stage, fraction });
      },
    });
    return { kind: 'done', result };
  } catch (error) {
    if (cancel.signal.aborted)
      return { kind: 'failed', cause: 'user', message: 'The job was stopped. Nothing was written.' };
    const cause = error instanceof UserError ? 'user' : error instanceof GpuError ? 'gpu' : 'fault';
    return { kind: 'failed', cause, message: messageOf(error) };
  }
}

process.once('message', (job) => {
  void run(job)
    .then(send)
    .then(() => process.exit());
});
