import { RADIANS_PER_DEGREE } from '../../../shared/geometry/constants.ts';
import type { Platform } from '../platforms.ts';
import type { Random } from '../random.ts';
import { trackToEnu } from '../track.ts';
import type { Plot, Point } from './shapes.ts';

export const fromDb = (decibels: number): number => 10 ** (decibels / 10);

/** What a cell is used for. Later work keeps off water, roads and buildings. */
export const USE = { farm: 0, garden: 1, water: 2, road: 3, building: 4 } as const;

const NOISE_SIDE = 64;

/** The scene as it is drawn: layers of cells, laid out as a `Raster` is. Drawing is clipped to them. */
export class Ground {
  /** Power scattered back by a level surface. */
  readonly brightness: Float32Array;
  readonly heightM: Float32Array;
  /** The power of the double bounce off a metre of wall, where the cell is a building's edge. */
  readonly wall: Float32Array;
  /** The power of steady scatterers, already laid over. */
  readonly glints: Float32Array;
  readonly use: Uint8Array;
  readonly side: number;
  readonly cellM: number;
  /** No cell is further than this from the centre. */
  readonly radiusM: number;
  readonly toRadar: Point;
  readonly grazeRad: number;
  readonly random: Random;
  readonly #along: Point;
  readonly #lattice: Float32Array;

  constructor(side: number, cellM: number, platform: Platform, random: Random) {
    this.side = side;
    this.cellM = cellM;
    this.radiusM = side * cellM * Math.SQRT1_2;
    this.random = random;
    this.grazeRad = platform.grazeDeg * RADIANS_PER_DEGREE;
    const [east, north] = trackToEnu(platform, [1, 0, 0]);
    this.#along = [east, north];
    this.toRadar = [-north, east];
    this.brightness = new Float32Array(side * side);
    this.heightM = new Float32Array(side * side);
    this.wall = new Float32Array(side * side);
    this.glints = new Float32Array(side * side);
    this.use = new Uint8Array(side * side);
    this.#lattice = Float32Array.from({ length: NOISE_SIDE ** 2 }, () => random(-1, 1));
  }

  /** A vector's parts along the track and towards the radar. */
  #inTrack([east, north]: Point): [x: number, y: number] {
    return [east * this.#along[0] + north * this.#along[1], east * this.toRadar[0] + north * this.toRadar[1]];
  }

  /** The cell in which a point `upM` above the ground appears, if any. Height moves it towards the radar. */
  #cellAt(point: Point, upM: number): number | undefined {
    const [x, y] = this.#inTrack(point);
    const row = Math.round(x / this.cellM + this.side / 2);
    const col = Math.round((y + upM * Math.tan(this.grazeRad)) / this.cellM + this.side / 2);
    return Math.min(row, col) >= 0 && Math.max(row, col) < this.side ? row * this.side + col : undefined;
  }

  useAt(point: Point): number | undefined {
    const cell = this.#cellAt(point, 0);
    return cell === undefined ? undefined : this.use[cell];
  }

  glint(point: Point, upM: number, decibels: number): void {
    const cell = this.#cellAt(point, upM);
    if (cell !== undefined) this.glints[cell] += fromDb(decibels);
  }

  /** Visits each cell of a plot, with its offsets from the plot's centre. */
  paint({ at, ahead, halfU, halfV }: Plot, visit: (cell: number, u: number, v: number) => void): void {
    const { side, cellM } = this;
    const [x0, y0] = this.#inTrack(at);
    const [cos, sin] = this.#inTrack(ahead);
    const span = (centreM: number, halfM: number): [number, number] => [
      Math.max(Math.ceil((centreM - halfM) / cellM + side / 2), 0),
      Math.min(Math.floor((centreM + halfM) / cellM + side / 2), side - 1),
    ];
    const [firstRow, lastRow] = span(x0, halfU * Math.abs(cos) + halfV * Math.abs(sin));
    const [firstCol, lastCol] = span(y0, halfU * Math.abs(sin) + halfV * Math.abs(cos));
    for (let row = firstRow; row <= lastRow; row++) {
      const x = (row - side / 2) * cellM - x0;
      for (let col = firstCol; col <= lastCol; col++) {
        const y = (col - side / 2) * cellM - y0;
        const u = x * cos + y * sin;
        const v = y * cos - x * sin;
        if (Math.abs(u) <= halfU && Math.abs(v) <= halfV) visit(row * side + col, u, v);
      }
    }
  }

  /** Visits each cell of a disc, with its squared distance from the centre as a share of the rim's. */
  paintDisc(at: Point, radiusM: number, visit: (cell: number, outward: number) => void): void {
    this.paint({ at, ahead: this.#along, halfU: radiusM, halfV: radiusM }, (cell, u, v) => {
      const outward = (u * u + v * v) / (radiusM * radiusM);
      if (outward <= 1) visit(cell, outward);
    });
  }

  /** Smooth noise between -1 and 1, whose features are about `sizeM` across. */
  noise(cell: number, sizeM: number): number {
    const row = (cell / this.side) | 0;
    const x = (row * this.cellM) / sizeM;
    const y = ((cell - row * this.side) * this.cellM) / sizeM;
    const across = y - (y | 0);
    const [before, after] = [x | 0, (x | 0) + 1];
    const near = this.#knot(before, y | 0) * (1 - across) + this.#knot(before, (y | 0) + 1) * across;
    const far = this.#knot(after, y | 0) * (1 - across) + this.#knot(after, (y | 0) + 1) * across;
    return near + (far - near) * (x - before);
  }

  #knot(row: number, col: number): number {
    return this.#lattice[(row % NOISE_SIDE) * NOISE_SIDE + (col % NOISE_SIDE)];
  }
}
