import type { Random } from '../numeric/random';
import { gradientDescent } from './gradient-descent';
import type { Objective, Point, Trainer } from './objective';

// The constriction coefficients of Clerc and Kennedy (2002). The other constants here are chosen by judgement.
const INERTIA = 0.7298;
const ACCELERATION = 1.4962;

const PARTICLES = 20;

/**
 * Particle swarm optimisation (Kennedy and Eberhart 1995), with the particles scattered about a point. Each call of
 * the result moves every particle once, and gives the best point so far. The starting point attracts nothing, or the
 * swarm would fall straight back into the minimum that it is meant to leave.
 */
function swarmAbout(centre: Point, spread: number, objective: Objective, random: Random): () => Point {
  let best = { ...centre, value: Infinity };
  const particles = Array.from({ length: PARTICLES }, () => {
    const weights = centre.weights.map((weight) => weight + spread * random.normal());
    const personalBest = { weights, value: objective.value(weights) };
    if (personalBest.value < best.value) best = personalBest;
    return { weights, velocity: new Float64Array(weights.length), personalBest };
  });
  return () => {
    for (const particle of particles) {
      const { velocity, personalBest } = particle;
      particle.weights = particle.weights.map((weight, at) => {
        velocity[at] =
          INERTIA * velocity[at] +
          ACCELERATION *
            (random.next() * (personalBest.weights[at] - weight) + random.next() * (best.weights[at] - weight));
        return weight + velocity[at];
      });
      const point = { weights: particle.weights, value: objective.value(particle.weights) };
      if (point.value < personalBest.value) particle.personalBest = point;
      if (point.value < best.value) best = point;
    }
    return { ...(best.value < centre.value ? best : centre), swarm: true };
  };
}

const { patience } = gradientDescent;
/** The standard deviation of the particles about the first weights. */
const SEARCH_SPREAD = 1;
/** How long a swarm runs before gradient descent takes over. */
const PHASE_EPOCHS = 20;

export const swarmOnly: Trainer = {
  patience,
  start(objective, random) {
    let moveSwarm: (() => Point) | undefined;
    return (from) => {
      moveSwarm ??= swarmAbout(from, SEARCH_SPREAD, objective, random);
      return moveSwarm();
    };
  },
};

/** The swarm only picks where descent starts. */
export const swarmFirst: Trainer = {
  patience,
  start(objective, random) {
    const moveSwarm = swarmOnly.start(objective, random);
    const descend = gradientDescent.start(objective, random);
    let epoch = 0;
    return (from) => {
      epoch++;
      return epoch <= PHASE_EPOCHS ? moveSwarm(from) : descend(from);
    };
  },
};

// Descent has stalled when this many epochs gain less than this share of the error.
const STALL_EPOCHS = 20;
const STALL_GAIN = 0.005;
/** Each swarm that finds nothing is followed by one of another width. */
const ESCAPE_SPREADS = [0.3, 1, 0.1, 3];

/** PSO-ANN: descent until it stalls, a swarm to find a way out, and descent again, throughout training. */
export const hybrid: Trainer = {
  patience,
  start(objective, random) {
    let descend = gradientDescent.start(objective, random);
    let values: number[] = [];
    let failures = 0;
    let phase: { moveSwarm: () => Point; epochsLeft: number; before: number } | undefined;
    return (from) => {
      if (!phase) {
        const stalled = (values.at(-STALL_EPOCHS) ?? Infinity) - from.value < STALL_GAIN * Math.abs(from.value);
        const next = stalled ? null : descend(from);
        values.push(from.value);
        if (next || (!stalled && failures >= ESCAPE_SPREADS.length)) return next;
        const spread = ESCAPE_SPREADS[failures % ESCAPE_SPREADS.length];
        phase = {
          moveSwarm: swarmAbout(from, spread, objective, random),
          epochsLeft: PHASE_EPOCHS,
          before: from.value,
        };
      }
      const point = phase.moveSwarm();
      phase.epochsLeft--;
      if (phase.epochsLeft === 0) {
        failures = point.value < phase.before - STALL_GAIN * Math.abs(phase.before) ? 0 : failures + 1;
        descend = gradientDescent.start(objective, random);
        values = [];
        phase = undefined;
      }
      return point;
    };
  },
};
