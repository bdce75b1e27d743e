/** What a job process tells its supervisor. It is sent the job, and is cancelled by SIGTERM. */
export type JobMessage =
  | { kind: 'progress'; stage: string; fraction: number }
  | { kind: 'notice'; sentence: string }
  | { kind: 'staging'; temporaryPath: string }
  | { kind: 'done'; result: unknown }
  | { kind: 'failed'; cause: 'user' | 'gpu' | 'fault'; message: string };

/** How long a cancelled job has to stop by itself. Work that is queued on a GPU can take much longer. */
export const GRACE_MS = 1500;
