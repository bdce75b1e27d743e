import { FileError } from '../../shared/errors.ts';
import type { SimulateJob, SimulateResult } from '../../shared/jobs/simulate.ts';
import { layOutCphd, writeCphd } from '../formats/cphd/write.ts';
import { planCollection } from '../simulation/collection.ts';
import { chooseTargets, pointEcho } from '../simulation/point-targets.ts';
import { checkTown, townEcho } from '../simulation/town/echo.ts';
import type { JobContext } from './context.ts';

export async function runSimulate(job: SimulateJob, context: JobContext): Promise<SimulateResult> {
  const { output, scene, platform, mode, format } = job;
  const stage = (name: string) => ({
    signal: context.signal,
    progress: (fraction: number) => context.progress(name, fraction),
  });
  if (!/\.cphd$/i.test(output)) throw new FileError(output, 'would be a CPHD file. End its name with .cphd.');
  if (scene === 'town') checkTown(job);
  const collection = planCollection(job);
  const layout = layOutCphd(collection.description);
  const file = await context.outputs.stage(output, layout.fileBytes);

  const targets = chooseTargets(job, collection);
  const points = pointEcho(targets, collection);
  const echoes = [points.echo];
  if (scene === 'town') echoes.push(await townEcho(collection, stage('Drawing')));
  await writeCphd(file, layout, echoes, stage('Simulating'));
  if (points.unheard.size > 0) {
    const [first] = points.unheard;
    const others = points.unheard.size > 1 ? `, like ${points.unheard.size - 1} more,` : '';
    context.notice(
      `The target at ${first.enuM.join(',')}${others} is outside the swath or the beam, and adds nothing.`,
    );
  }

  const { pulses, samples, rangeM, resolutionM } = collection.pass;
  const { spacingM, halfXM, halfYM } = collection.description.area;
  return {
    output,
    scene,
    platform,
    mode,
    format,
    pulses,
    samples,
    bytes: layout.fileBytes,
    rangeM,
    resolutionM,
    spacingM,
    imageAreaM: [2 * halfXM, 2 * halfYM],
    targets,
  };
}
