import type { StagedOutputs } from '../formats/staged-outputs.ts';

/** What a running job is lent. Its runner commits the outputs when the job returns, and discards them if not. */
export interface JobContext {
  signal: AbortSignal;
  outputs: StagedOutputs;
  /** `fraction` runs from 0 to 1 within each `stage`, a word for the user such as "Forming". */
  progress: (stage: string, fraction: number) => void;
  notice: (sentence: string) => void;
}
