// Checks a model file and builds what playing needs.

/** @import { Rules } from "../api.js" */
import { readRules } from "./board.js";
import { checkMetadata, ModelError, messageOf, show } from "./errors.js";
import { KINDS } from "./kinds.js";
import { checkNetwork, completeObjective, parseJSON } from "./metadata.js";
import { readParts, readViews } from "./ntuple.js";
import { Objective } from "./objective.js";
import { readPruned } from "./pruned.js";
import { notAModel, Safetensors } from "./safetensors.js";
import { readWeights } from "./weights.js";

const FORMAT_VERSION = 3;

/** @typedef {ReturnType<typeof readModel>} Model */

/** @param {Uint8Array} bytes */
export function readModel(bytes) {
  const file = new Safetensors(bytes);
  const { metadata } = file;
  if (metadata.format !== "rl2048" && !file.hasChecksum()) {
    throw notAModel("it is a safetensors file, but not one that rl2048 wrote");
  }
  const version = /^\+?\d+$/.test(metadata.format_version ?? "") ? Number(metadata.format_version) : 0;
  const damage = file.findDamage();
  if (version > FORMAT_VERSION) {
    // A newer format may have another checksum.
    const doubt = damage ? "; or the file is damaged, as its checksum does not fit" : "";
    const complaint = `format version ${version} is newer than this client reads (${FORMAT_VERSION}): upgrade rl2048`;
    throw new ModelError("newer-format", complaint + doubt);
  }
  if (damage) throw damage;
  checkMetadata(version >= 1, `${show(metadata.format_version)} is not a format version`);

  const { dtype, kind = "" } = metadata;
  checkMetadata(isDType(dtype), `dtype ${show(dtype)} is not one of f32, i16 and i8`);
  const readNetwork = KINDS.get(kind);
  checkMetadata(readNetwork, `${show(kind)} is not a kind of network that this client knows`);
  const rules = parseMember(metadata, "rules", readRules);
  const objective = parseMember(metadata, "objective", (spec) => new Objective(completeObjective(spec, rules), rules));
  const description = parseMember(metadata, "network", (network) => network);
  checkNetwork(kind, description);
  const { layout } = metadata;
  checkMetadata(!layout || layout === "pruned", `${show(layout)} is not a layout that this client knows`);
  checkMetadata(!layout || (kind === "ntuple" && dtype !== "f32"), "only a quantised n-tuple network can be pruned");
  const read = layout ? readPruned : readWeights;
  const network = readNetwork(description, rules, (name, count) => read(file, dtype, name, count));
  return { kind, dtype, rules, objective, network, largestTile: largestTileOf(kind, description, rules) };
}

/**
 * Returns the tile up to which a network tells all tiles apart.
 * @param {string} kind
 * @param {Record<string, unknown>} description one that has been checked
 * @param {Rules} rules
 */
function largestTileOf(kind, description, rules) {
  const parts =
    kind === "ntuple"
      ? readParts(description, rules)
      : [{ from: 0, views: readViews({ radix: description.radix }, 1) }];
  let tile = 1;
  for (const { from, views } of parts) {
    if (tile < from / 2) break;
    const begins = views.flat();
    tile = 1;
    while (begins.includes(2 * tile)) tile *= 2;
  }
  return tile;
}

/**
 * @param {unknown} name
 * @returns {name is "f32" | "i16" | "i8"}
 */
function isDType(name) {
  return name === "f32" || name === "i16" || name === "i8";
}

/**
 * Reads a member of the metadata that is itself a JSON object.
 * @template T
 * @param {Record<string, string | undefined>} metadata
 * @param {string} key
 * @param {(member: Record<string, unknown>) => T} read
 */
function parseMember(metadata, key, read) {
  const text = metadata[key];
  checkMetadata(text !== undefined, `${key} is missing`);
  try {
    return read(parseJSON(text));
  } catch (error) {
    if (!(error instanceof ModelError)) checkMetadata(false, `${key}: ${messageOf(error)}`);
    throw error;
  }
}
