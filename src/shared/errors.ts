/** A failure that the user can act on. Its message is shown as it is, with no stack trace. */
export class UserError extends Error {
  override name = 'UserError';
}

/** A fault in one file. `problem` reads on from the file's name: "is empty", "has no channel VV". */
export class FileError extends UserError {
  constructor(path: string, problem: string) {
    super(`${path}: ${problem}`);
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
