import { UserError } from '../../shared/errors.ts';
import { isSampledEnough } from './coverage.ts';
import { passFor, type Request } from './pass.ts';

const FEWEST_STRIP_PULSES = 32;

/** At the finest resolution a strip is one and a half dwells long. This much coarser, it is three. */
const ROOM_FOR_A_STRIP = 1.4;

const twoDigits = (value: number): number => Number(value.toPrecision(2));

/**
 * The resolution asked for, once checked, or else a good one. A moving beam lights a footprint that grows as the
 * resolution gets finer, and the pulses must sample all of it, so few pulses allow only a coarse strip.
 */
export function chooseResolutionM(request: Request, askedM: number | undefined): number {
  const { mode, pulses, samples, platform } = request;
  const { usual, finest } = platform.resolutionM;
  if (askedM !== undefined && askedM < finest) {
    throw new UserError(`This platform's radar resolves ${finest} m at best. Choose a coarser --resolution.`);
  }
  if (mode === 'spotlight') return askedM ?? usual;
  if (pulses < FEWEST_STRIP_PULSES) {
    throw new UserError(`A ${mode} collect needs --pulses of ${FEWEST_STRIP_PULSES} or more.`);
  }
  const finestFrom = (startM: number): number => {
    let resolutionM = startM;
    // A step of 6% always changes the second digit.
    while (!isSampledEnough(passFor(request, resolutionM))) resolutionM = twoDigits(resolutionM * 1.06);
    return resolutionM;
  };
  if (askedM === undefined)
    return finestFrom(Math.max(usual, twoDigits(ROOM_FOR_A_STRIP * finestFrom(finest))));
  const possibleM = finestFrom(askedM);
  if (possibleM === askedM) return askedM;
  throw new UserError(
    `${pulses} pulses of ${samples} samples cannot hold a ${mode} collect at ${askedM} m without aliasing. ` +
      `Try --resolution ${possibleM}, or more pulses and samples.`,
  );
}
