import { Command } from 'commander';
import { MODES, PLATFORM_NAMES, SAMPLE_FORMATS, SCENES } from '../../shared/jobs/simulate.ts';
import { number, numbers, word } from './values.ts';

/** `echoform simulate`. Defaults and ranges are the job schema's. */
export function simulateCommand(run: (job: unknown, json: boolean) => Promise<void>): Command {
  const addTarget = (text: string, earlier: number[][] = []) => [...earlier, numbers(',', 2, 4)(text)];
  return new Command('simulate')
    .description('write the phase history of a made-up scene as CPHD')
    .requiredOption('-o, --output <FILE.cphd>', 'the file to write')
    .option(`--scene <${SCENES.join('|')}>`, 'what is on the ground (default: points)', word)
    .option(`--platform <${PLATFORM_NAMES.join('|')}>`, 'what carries the radar (default: orbit)', word)
    .option(`--mode <${MODES.join('|')}>`, 'how the beam is steered (default: spotlight)', word)
    .option('--pulses <N>', 'vectors in the file (default: 512; 1152 for the town)', number)
    .option('--samples <N>', 'samples in each vector (default: 512; 1152 for the town)', number)
    .option('--resolution <M>', 'metres on the ground (default: suits the platform and mode)', number)
    .option(`--format <${SAMPLE_FORMATS.join('|')}>`, 'how samples are stored (default: cf8)', word)
    .option(
      '--at <LAT,LON[,H]>',
      "the scene's centre: degrees, and metres above the ellipsoid",
      numbers(',', 2, 3),
    )
    .option(
      '--target <E,N[,U[,AMPLITUDE]]>',
      'a point target, in metres from the centre; may repeat',
      addTarget,
    )
    .option('--seed <N>', 'picks the phases, the wander and the town (default: 1)', number)
    .option('--json', 'print the result as JSON')
    .action(({ json, ...flags }: { json?: boolean }) => run({ kind: 'simulate', ...flags }, json === true));
}
