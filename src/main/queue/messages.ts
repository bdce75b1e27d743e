/** What a job process tells its supervisor. It is sent the job, and is cancelled by SIGTERM. */
export type JobMessage =
  | { kind: 'progress'; stage: string; fraction: number }
  | { kind: 'notice'; sentence: string }
  | { kind: 'staging'; temporaryPath: string }
  | { kind: 'done'; result: unknown }
  | { kind: 'failed'; cause: 'user' | 'gpu' | 'fault'; message: string };
