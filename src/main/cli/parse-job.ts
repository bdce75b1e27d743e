import type * as z from 'zod';
import { UserError } from '../../shared/errors.ts';
import { jobSchema, type Job } from '../../shared/jobs/job.ts';

const ARGUMENT_NAMES: Partial<Record<string, string>> = { inputs: 'INPUT', outputs: '--output' };

/** Words the schema's stock complaints for someone who typed a flag. */
const complaint: z.core.$ZodErrorMap = (issue) => {
  const given = String(issue.input);
  if (issue.input === '') return 'is empty';
  switch (issue.code) {
    case 'too_small':
      return `${given} is too small. It must be ${issue.inclusive ? 'at least' : 'over'} ${issue.minimum}.`;
    case 'too_big':
      return Array.isArray(issue.input)
        ? `is given more than ${issue.maximum} times`
        : `${given} is too large. It must be at most ${issue.maximum}.`;
    case 'invalid_value':
      return `${given} is not available. Choose from ${issue.values.join(', ')}.`;
    case 'invalid_type':
      return `${given} is not a ${issue.expected === 'int' ? 'whole' : 'finite'} number`;
    default:
      return undefined;
  }
};

/** A job's keys are its flags' names, so the schema's complaint can name the flag. */
export function parseJob(flags: unknown): Job {
  const parsed = jobSchema.safeParse(flags, { error: complaint });
  if (parsed.success) return parsed.data;
  const [{ path, message }] = parsed.error.issues;
  const key = String(path[0]);
  throw new UserError(`${ARGUMENT_NAMES[key] ?? `--${key}`}: ${message}`);
}
