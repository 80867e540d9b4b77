// Finds the client, and the packages that scripts/engines/js installs.
import { createRequire } from "node:module";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("../../..", import.meta.url));
export const clientFolder = join(root, "core/capture/client/js");
export const load = createRequire(join(root, "build-engines/js/package.json"));
