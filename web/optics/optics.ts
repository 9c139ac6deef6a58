// fogbow/optics: Lorenz-Mie scattering and the colours of bows, for browsers, workers and Node.
import createModule from '#wasm/optics';
import { accepted, number, numbers } from './values.ts';

/** One part of the scattered light, by its polarisation against the plane of scattering. The two add up to the whole. */
export type Polarization = 'perpendicular' | 'parallel';

export interface Sphere {
  radiusUm: number;
  /** In vacuum. */
  wavelengthNm: number;
  /** Real, from 0.01 to 100. The default is water's at this wavelength. */
  index?: number;
  /** The default is the whole of the light. */
  polarization?: Polarization;
}

export interface Particle {
  /** 2π radius / wavelength, up to 50,000. */
  sizeParameter: number;
  /** The real part, from 0.01 to 100. The default is water's at 550 nm. */
  index?: number;
  /** The size of the index's imaginary part, up to 100. The default is 0. */
  absorption?: number;
}

export interface Efficiencies {
  /** The extinction cross-section over the geometric one. */
  qext: number;
  /** The scattering cross-section over the geometric one. */
  qsca: number;
  /** The mean cosine of the scattering angle. */
  g: number;
}

export interface Drops {
  /** The median, from 3 to 1,000. */
  radiusUm: number;
  /** The standard deviation of the radius's natural logarithm, from 0 to 0.5. */
  spread: number;
  /** The default is the whole of the light. */
  polarization?: Polarization;
}

/** Every call is synchronous and returns arrays of the caller's own. A bad argument throws a RangeError. */
export interface Optics {
  /** Each sphere's phase function in 1/sr, at scattering angles from 0 (straight on) to 180 (straight back). */
  phase(spheres: readonly Sphere[], anglesDeg: ArrayLike<number>): Float64Array[];
  efficiencies(particle: Particle): Efficiencies;
  /** CIE X, Y and Z in 1/sr of sunlit water drops, for each angle from the antisolar point, 0 to 180. */
  bowColors(drops: Drops, anglesDeg: ArrayLike<number>): Float64Array;
}

function lengthOf(list: unknown): number {
  return Array.isArray(list) || ArrayBuffer.isView(list) ? number((list as unknown[]).length) : Number.NaN;
}

/** Each instance has its own memory, which is freed with it. */
export async function loadOptics(): Promise<Optics> {
  const wasm = await createModule();
  const indexOr = (index: unknown, wavelengthNm: number): number =>
    index === undefined ? wasm.waterIndex(wavelengthNm) : number(index);

  return {
    phase(spheres, anglesDeg) {
      accepted(wasm.checkLengths(lengthOf(spheres), lengthOf(anglesDeg)));
      const fields = new Float64Array(3 * spheres.length);
      for (let i = 0; i < spheres.length; i++) {
        const sphere = spheres[i];
        const wavelengthNm = number(sphere?.wavelengthNm);
        fields.set([number(sphere?.radiusUm), wavelengthNm, indexOr(sphere?.index, wavelengthNm)], 3 * i);
      }
      const polarizations = Array.from(spheres, (sphere) => sphere?.polarization);
      return accepted(wasm.phase(fields, polarizations, numbers(anglesDeg)));
    },

    efficiencies(particle) {
      const { sizeParameter, index, absorption = 0 }: Partial<Particle> = particle ?? {};
      const values = accepted(
        wasm.efficiencies(number(sizeParameter), indexOr(index, 550), number(absorption)),
      );
      return { qext: number(values[0]), qsca: number(values[1]), g: number(values[2]) };
    },

    bowColors(drops, anglesDeg) {
      accepted(wasm.checkLengths(1, lengthOf(anglesDeg)));
      const { radiusUm, spread, polarization }: Partial<Drops> = drops ?? {};
      return accepted(wasm.bowColors(number(radiusUm), number(spread), polarization, numbers(anglesDeg)));
    },
  };
}
