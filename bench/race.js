// Times our work and a peer's in turns, and prints the ratios.
import { PATIENCE, ROUNDS, median, rounded } from "./support.js";

/** @typedef {{ ms: number, check: number, name?: string }} Lap */
/** @typedef {{ ours: () => Promise<Lap>, theirs: () => Lap, least: number, goal: number }} Race */

/** @param {Race} race */
async function run({ ours, theirs, least, goal }) {
  const [own, peers, start] = [/** @type {Lap[]} */ ([]), /** @type {Lap[]} */ ([]), performance.now()];
  while (own.length < ROUNDS && performance.now() - start < PATIENCE) {
    own.push(await ours());
    peers.push(theirs());
  }
  const [ourMs, peerMs] = [own, peers].map((laps) => median(laps.map(({ ms }) => ms)));
  const ratio = peerMs / ourMs;
  return {
    peer: peers[0].name,
    "ours, ms": rounded(ourMs),
    "peer, ms": rounded(peerMs),
    ratio: rounded(ratio),
    "least, goal": `${least}, ${goal}: ${ratio >= goal ? "goal" : ratio >= least ? "met" : "MISSED"}`,
    "our check": rounded(own[0].check, 7),
    "peer's check": rounded(peers[0].check, 7),
    rounds: own.length,
  };
}

/**
 * @param {string} title
 * @param {Iterable<[string, Race]>} races
 */
export async function compare(title, races) {
  /** @type {Record<string, object>} */
  const table = {};
  for (const [name, race] of races) table[name] = await run(race);
  console.log(`\n${title}`);
  console.table(table);
}
