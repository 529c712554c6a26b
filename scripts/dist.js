// npm run dist [-- --repository URL --tag vX.Y.Z]
import { parseArgs } from "node:util";
import { buildDist } from "./lib/build-dist.js";
import { releaseFields } from "./lib/release.js";

const { repository, tag } = parseArgs({ options: { repository: { type: "string" }, tag: { type: "string" } } }).values;

await buildDist(repository || tag ? releaseFields(repository, tag) : {});
